import { Handshake } from 'lucide-react';
import { lazy } from 'react';
import type { ScreenDefinition } from '../../parts/screen.ts';

export const screen: ScreenDefinition = {
  id: 'checkout',
  title: 'Checkout',
  icon: Handshake,
  order: 220,
  keys: [
    ['Enter', 'Open the counterparty, or the break'],
    ['Escape', 'Back to the month'],
    ['i', 'Add invoices'],
    ['a', 'Agree the month'],
    ['d', 'Dispute the difference'],
    ['s', 'Save the netting statement as a PDF'],
  ],
  component: lazy(async () => ({ default: (await import('./Checkout.tsx')).Checkout })),
};
