import { useLayoutEffect, useRef } from 'preact/hooks';
import { Viewport } from '../../viewer/viewport';

export function ViewportCanvas({ viewport: { canvas }, label }: { viewport: Viewport; label: string }) {
  Object.assign(canvas, { tabIndex: 0, role: 'application', ariaLabel: label });
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current!.append(canvas), [canvas]);
  return <div ref={holder} class="canvas-holder" />;
}

export const ViewportFailure = ({ viewport: { failure } }: { viewport: Viewport }) =>
  failure.value ? (
    <p class="viewport-failure" role="alert">
      {failure.value}
    </p>
  ) : null;
