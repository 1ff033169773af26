export type Category = 'pre' | 'rule' | 'post';

interface BuiltIn {
  category: Category;
  label: string;
  /** What its `value` holds, if it takes one. */
  value?: string;
}

export const BUILT_IN = new Map<string, BuiltIn>([
  ['exact_match', { category: 'rule', label: 'Equal' }],
  ['abs_number', { category: 'rule', label: 'Equal, sign aside' }],
  ['within', { category: 'rule', label: 'Within an amount', value: '5 or 0.5%' }],
  ['within_days', { category: 'rule', label: 'Within days', value: '3 or -1..5' }],
  ['string_map', { category: 'rule', label: 'Equal once mapped' }],
  ['filter_master_data', { category: 'pre', label: 'Keep our rows with' }],
  ['filter_matcher_data', { category: 'pre', label: 'Keep their rows with' }],
  ['strip', { category: 'post', label: 'Strip of months' }],
  ['stripDates', { category: 'post', label: 'Strip of dates', value: 'lots=quantity' }],
]);
