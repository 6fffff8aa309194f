import { signal } from '@preact/signals';
import { recall, remember } from './host';

/** The sections that the user has opened or folded, by title, so that they stay so from one node to the next. */
const choices = signal(recall<Record<string, boolean>>('folds'));

export function setOpen(title: string, isOpen: boolean): void {
  remember('folds', (choices.value = { ...choices.value, [title]: isOpen }));
}

export const isOpenByChoice = (title: string): boolean | undefined => choices.value[title];
