import { X } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { TONE_ICONS } from '../parts/Badge.tsx';
import { Button, IconButton } from '../parts/Button.tsx';
import { dismissToast, useToasts, type Toast } from '../parts/toast.ts';

const MS_SHOWN = 5000;
/** Long enough to see a slip and reach for Undo. */
const MS_SHOWN_WITH_ACTION = 12_000;

function Note({ id, text, tone = 'good', detail, action }: Toast): ReactNode {
  const Icon = TONE_ICONS[tone];
  const [isHeld, setHeld] = useState(false);
  // A problem stays until it is dismissed.
  const stays = isHeld || tone === 'critical';
  const lifetime = action ? MS_SHOWN_WITH_ACTION : MS_SHOWN;
  useEffect(() => {
    const timer = stays ? undefined : setTimeout(() => dismissToast(id), lifetime);
    return () => clearTimeout(timer);
  }, [id, stays, lifetime]);
  return (
    <div className="toast" data-tone={tone} onPointerEnter={() => setHeld(true)} onPointerLeave={() => setHeld(false)}>
      <Icon />
      <div className="grow">
        <p>{text}</p>
        {detail && <p className="muted small">{detail}</p>}
      </div>
      {action && (
        <Button
          compact
          onClick={() => {
            dismissToast(id);
            action.run();
          }}
        >
          {action.label}
        </Button>
      )}
      <IconButton compact icon={X} label="Dismiss" onClick={() => dismissToast(id)} />
    </div>
  );
}

export function Toasts(): ReactNode {
  const { toasts } = useToasts();
  return (
    <section className="toasts" aria-label="Messages" aria-live="polite">
      {toasts.map((toast) => (
        <Note key={toast.id} {...toast} />
      ))}
    </section>
  );
}
