import { refuse } from '../../base/problem.ts';
import { showMoney } from '../../base/values/display.ts';
import type { Change } from '../../store/audit.ts';
import { AGREE, agreementDetail, REOPEN, type AgreementDetail } from './agreements.ts';
import type { CheckoutParty } from './board.ts';

export interface AgreementOrder {
  /** Which figure is agreed. It must be said where they differ. */
  at?: 'net' | 'invoiced';
  reason?: string;
}

export function agreeMonth({ log }: Change, party: CheckoutParty, { at, reason }: AgreementOrder): AgreementDetail {
  const { counterparty, state, ties, net, invoiced, gap, agreement } = party;
  if (state === 'agreed') {
    const cause = `${agreement?.by} has agreed this month with ${counterparty}, at ${showMoney(agreement?.amount)}.`;
    refuse({ code: 'checkout.agreed', cause, remedy: 'Reopen it to agree another figure.' });
  }
  if (net === null) {
    const cause = `There is no net to agree with ${counterparty}, because ${gap}.`;
    refuse({ code: 'checkout.gap', cause, remedy: 'Mend that, and run the month again.' });
  }
  if (at === undefined && state === 'differing' && invoiced !== net) {
    refuse({
      code: 'checkout.differs',
      cause: `Our net is ${showMoney(net)}, and the invoice of ${counterparty} ${invoiced === null ? 'has no total' : `is ${showMoney(invoiced)}`}.`,
      remedy: 'Say which of the two is agreed, or dispute the difference.',
    });
  }
  const amount = party[at ?? (ties ? 'invoiced' : 'net')];
  if (amount === null) {
    const cause = `There is no invoiced total from ${counterparty}.`;
    refuse({ code: 'checkout.noInvoice', cause, remedy: 'Add their invoice, or agree our net.' });
  }
  if (!ties && reason === undefined) {
    const cause = `No invoice of ${counterparty} ties with our deals, so agreeing needs a reason.`;
    refuse({ code: 'checkout.reason', cause, remedy: 'Give one, such as who confirmed the figure.' });
  }
  const detail = agreementDetail(party, amount);
  log(AGREE, detail, reason);
  return detail;
}

export function reopenMonth({ log }: Change, { counterparty, agreement }: CheckoutParty, reason: string): void {
  if (!agreement) {
    const cause = `This month is not agreed with ${counterparty}.`;
    refuse({ code: 'checkout.notAgreed', cause, remedy: 'Check the month and the name.' });
  }
  log(REOPEN, { counterparty, month: agreement.month, amount: agreement.amount }, reason);
}
