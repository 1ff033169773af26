import '@fontsource-variable/inter/wght.css';
import './styles/tokens.css';
import './styles/base.css';
import './styles/controls.css';
import './styles/surfaces.css';
import './styles/overlays.css';
import './styles/frame.css';
import { createRoot } from 'react-dom/client';
import { App } from './app/App.tsx';
import { watchWorkspace } from './app/workspace-watch.ts';
import { bridge } from './parts/bridge.ts';
import { followBrowserHistory } from './parts/browser-history.ts';
import { whenIdle } from './parts/idle.ts';

// A file dropped beside a drop zone would otherwise replace the page.
for (const type of ['dragover', 'drop']) window.addEventListener(type, (event) => event.preventDefault());

// The grid measures its columns in this font.
await Promise.all([watchWorkspace(), document.fonts.load('1em "Inter Variable"')]);
if (bridge.kind === 'browser') followBrowserHistory();
createRoot(document.getElementById('root') as HTMLElement).render(<App />);
// Most screens need the grid, and it is the largest part to load.
whenIdle(() => void import('./parts/grid/DataGrid.tsx'));
