import { useEffect, useEffectEvent, useState } from 'react';

/** The value as it stood at the last pause in typing, and what went with it then. */
export function useSettled<Value, With>(value: Value, pauseMs: number, beside: With): { value: Value; with: With } {
  const [settled, setSettled] = useState({ value, with: beside });
  const settle = useEffectEvent(() => settled.value === value || setSettled({ value, with: beside }));
  useEffect(() => {
    const timer = setTimeout(() => settle(), pauseMs);
    return () => clearTimeout(timer);
  }, [value, pauseMs]);
  return settled;
}
