import { Icon } from './icon';

const CLASSES = { primary: 'button', secondary: 'button secondary', link: 'link' };

export interface ButtonProps {
  /** The accessible name. A button with an icon has it as its tooltip, and any other shows it. */
  label: string;
  icon?: string;
  /** Shown beside the icon, or in place of the label. */
  text?: string;
  /** The look of a button without an icon. */
  kind?: keyof typeof CLASSES;
  title?: string;
  shortcut?: string;
  pressed?: boolean;
  disabled?: boolean;
  onClick: () => unknown;
}

export function Button({ label, icon, text, kind = 'secondary', shortcut, pressed, ...attributes }: ButtonProps) {
  const title = shortcut ? `${label} (${shortcut})` : label;
  return icon ? (
    <button class="icon-button" title={title} aria-label={label} aria-pressed={pressed} {...attributes}>
      <Icon name={icon} />
      {text && <span class="button-text">{text}</span>}
    </button>
  ) : (
    <button class={CLASSES[kind]} aria-label={text && label} {...attributes}>
      {text ?? label}
    </button>
  );
}
