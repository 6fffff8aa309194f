import '@vscode/codicons/dist/codicon.css';
import { render } from 'preact';
import { post } from '../../kit/editor/state/host';
import type { ToReview } from '../../protocol/review';
import '../../registry/view';
import { preventStrayMenus } from '../stray-menus';
import '../styles/controls.css';
import '../styles/layout.css';
import '../styles/panels.css';
import '../styles/review.css';
import '../styles/viewport.css';
import { Page } from './page';
import { Review } from './review';

const review = new Review();
window.addEventListener('message', ({ data }: MessageEvent<ToReview>) => review.receive(data));

// This tab is no editor, so VS Code would do nothing with these keys.
document.addEventListener('keydown', (event) => {
  const state = review.state.peek();
  if (state?.type !== 'review' || !(event.ctrlKey || event.metaKey) || event.shiftKey || event.altKey) return;
  const type = event.key === 'z' && state.canUndo ? 'undo' : event.key === 's' && state.isUnsaved ? 'save' : undefined;
  if (!type) return;
  event.preventDefault();
  event.stopPropagation();
  post({ type });
});

preventStrayMenus();
render(<Page review={review} />, document.getElementById('app')!);
post({ type: 'ready' });
