import type { Bridge } from '../../core/app/host/protocol.ts';
import { browserBridge } from './browser-bridge.ts';

declare global {
  interface Window {
    /** Put there by Electron's preload script. */
    tieout?: Bridge;
  }
}

export const bridge: Bridge = window.tieout ?? browserBridge();
