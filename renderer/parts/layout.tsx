import { ArrowLeft, PanelRight, X } from 'lucide-react';
import { Tabs as RadixTabs } from 'radix-ui';
import { Fragment, type CSSProperties, type ReactNode } from 'react';
import { showNumber } from '../../core/base/values/display.ts';
import { TONE_ICONS, type Tone } from './Badge.tsx';
import { IconButton } from './Button.tsx';
import { classes } from './classes.ts';
import { useHotkey } from './hotkeys.ts';
import { back, updateParams, useNavigation } from './navigation.ts';

interface ScreenProps {
  title: string;
  /** Beside the title: a date, a badge, a choice of run. */
  detail?: ReactNode;
  actions?: ReactNode;
  /** The body neither scrolls nor has margins, and its children share its height: for a grid or tabs. */
  fill?: boolean;
  children: ReactNode;
}

export function Screen({ title, detail, actions, fill, children }: ScreenProps): ReactNode {
  const canGoBack = useNavigation(({ trail }) => trail.length > 0);
  return (
    <div className="screen">
      <header className="screen-header">
        <IconButton
          icon={ArrowLeft}
          label="Back"
          keys="alt+ArrowLeft"
          disabled={!canGoBack}
          onClick={back}
          style={{ margin: '0 -4px 0 -8px' }}
        />
        <h1 className="truncate">{title}</h1>
        <div className="row grow muted">{detail}</div>
        {actions}
      </header>
      <div className={classes('screen-body', fill && 'fill')}>{children}</div>
    </div>
  );
}

interface CardProps {
  title?: ReactNode;
  actions?: ReactNode;
  /** No margin inside, for a table or a grid. */
  flush?: boolean;
  className?: string;
  style?: CSSProperties;
  children: ReactNode;
}

export function Card({ title, actions, flush, className, style, children }: CardProps): ReactNode {
  return (
    <section className={classes('card', className)} style={style}>
      {title !== undefined && (
        <header>
          <h2 className="row grow">{title}</h2>
          {actions}
        </header>
      )}
      <div className={classes('card-body', flush && 'flush')}>{children}</div>
    </section>
  );
}

export function Stat(props: {
  label: string;
  value: ReactNode;
  hint?: ReactNode;
  tone?: Tone;
  onClick?(): void;
}): ReactNode {
  const { label, value, hint, tone, onClick } = props;
  const Tag = onClick ? 'button' : 'div';
  const Icon = tone && TONE_ICONS[tone];
  return (
    <Tag className="stat" type={onClick && 'button'} data-tone={tone} onClick={onClick}>
      <span className="field-label">{label}</span>
      <span className="stat-value">
        {value}
        {Icon && <Icon />}
      </span>
      {hint && <span className="muted small">{hint}</span>}
    </Tag>
  );
}

/** Names and values in two columns. A blank value leaves its line out. */
export function Facts({ facts }: { facts: readonly (readonly [name: string, value: ReactNode])[] }): ReactNode {
  return (
    <dl className="facts">
      {facts.map(
        ([name, value], place) =>
          (value || value === 0) && (
            <Fragment key={place}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </Fragment>
          ),
      )}
    </dl>
  );
}

interface TabsProps<Id extends string> {
  label: string;
  tabs: readonly { id: Id; title: string; count?: number }[];
  value: Id;
  onChange(id: Id): void;
  /** The content of the chosen tab. */
  children: ReactNode;
}

export function Tabs<Id extends string>({ label, tabs, value, onChange, children }: TabsProps<Id>): ReactNode {
  return (
    <RadixTabs.Root className="tabs" value={value} onValueChange={(id) => onChange(id as Id)}>
      <RadixTabs.List className="tab-list" aria-label={label}>
        {tabs.map(({ id, title, count }) => (
          <RadixTabs.Trigger key={id} value={id}>
            {title} {count !== undefined && <span className="count num">{showNumber(count)}</span>}
          </RadixTabs.Trigger>
        ))}
      </RadixTabs.List>
      <RadixTabs.Content key={value} className="tab-panel" value={value}>
        {children}
      </RadixTabs.Content>
    </RadixTabs.Root>
  );
}

interface SidePanelProps {
  title: ReactNode;
  actions?: ReactNode;
  footer?: ReactNode;
  width?: number | string;
  /** Also on Escape. */
  onClose?(): void;
  children: ReactNode;
}

/** Goes after the main content, inside an element of class `split`. */
export function SidePanel(props: SidePanelProps): ReactNode {
  const { title, actions, footer, width = 'clamp(380px, 30vw, 640px)', onClose, children } = props;
  useHotkey('Escape', () => onClose?.(), onClose !== undefined);
  return (
    <aside className="side-panel" style={{ width }} aria-label="Details">
      <header>
        <h2 className="row grow">{title}</h2>
        {actions}
        {onClose && <IconButton icon={X} label="Close panel" keys="Escape" onClick={onClose} />}
      </header>
      <div className="side-panel-body" tabIndex={0}>
        {children}
      </div>
      {footer && <footer>{footer}</footer>}
    </aside>
  );
}

/** For a grid's toolbar, on a screen that keeps `isPanelClosed` in its params. */
export const PanelToggle = ({ label, isClosed }: { label: string; isClosed: boolean }): ReactNode => (
  <IconButton
    icon={PanelRight}
    label={label}
    keys="Enter"
    aria-pressed={!isClosed}
    onClick={() => updateParams({ isPanelClosed: !isClosed })}
  />
);
