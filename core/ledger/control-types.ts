export interface Cycle {
  cycle: string;
  windowDays: number;
  account: string;
  /** Days added to the posting date to find the GL period. */
  offsetDays: number;
}

/** The settings that decide what posts and where. Each changes only by a proposal and its approval. */
export interface Controls {
  cycles: Cycle[];
  materiality: string;
  payableAccount: string;
  costCentres: [node: string, costCentre: string][];
  /** The window for bills' adjustments, from the end of the month that they adjust. Null leaves them their cycle's. */
  adjustmentMonths: number | null;
  itemAccounts: [item: string, account: string][];
  /** For the accruals of parties other than PJM: where their charges go, and the other side. */
  partyAccounts: [party: string, account: string][];
  partyPayables: [party: string, account: string][];
}

export type ControlChange =
  | ({ control: 'cycles' } & Cycle)
  | { control: 'materiality'; materiality: string }
  | ({ control: 'adjustments' } & Pick<Controls, 'adjustmentMonths'>)
  | ({ control: 'items' } & Pick<Controls, 'itemAccounts'>)
  | ({ control: 'accounts' } & Partial<
      Pick<Controls, 'payableAccount' | 'costCentres' | 'partyAccounts' | 'partyPayables'>
    >);
