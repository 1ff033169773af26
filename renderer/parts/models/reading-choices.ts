export const ENCODINGS = [
  { value: 'utf-8', label: 'UTF-8' },
  { value: 'windows-1252', label: 'Windows-1252 (Western)' },
  { value: 'utf-16le', label: 'UTF-16 (Excel Unicode text)' },
  { value: 'utf-16be', label: 'UTF-16, big-endian' },
  { value: 'windows-1250', label: 'Windows-1250 (Central European)' },
  { value: 'iso-8859-15', label: 'ISO 8859-15' },
  { value: 'macintosh', label: 'Mac Roman' },
  { value: 'shift_jis', label: 'Shift JIS' },
  { value: 'gb18030', label: 'GB 18030' },
];

export const DATE_ORDERS = [
  { value: 'mdy', label: 'month first' },
  { value: 'dmy', label: 'day first' },
];

export const DECIMAL_MARKS = [
  { value: '.', label: '1,234.50' },
  { value: ',', label: '1.234,50' },
];
