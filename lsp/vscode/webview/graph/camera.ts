import { select, type Selection } from "d3-selection";
import { zoom, type D3ZoomEvent, zoomIdentity, zoomTransform, type ZoomTransform } from "d3-zoom";
import type { Box, Point, Size } from "./layout";

const MARGIN = 16;
const SCALES: [number, number] = [0.005, 2.5];
/** Below this, text cannot be read. */
const READABLE = 0.6;

/** Pans and zooms a sheet inside a frame. Dragging and the wheel pan; Ctrl and the wheel zoom. */
export class Camera {
  private readonly behaviour = zoom<HTMLElement, unknown>();
  private readonly selection: Selection<HTMLElement, unknown, null, undefined>;

  constructor(
    private readonly frame: HTMLElement,
    sheet: HTMLElement,
  ) {
    this.selection = select(frame);
    this.behaviour
      .scaleExtent(SCALES)
      .clickDistance(4)
      .filter((event: MouseEvent) => (event.type === "wheel" ? isZooming(event) : !event.button))
      .wheelDelta(({ deltaY }: WheelEvent) => -Math.max(-30, Math.min(30, deltaY)) / 100)
      .on("zoom", ({ transform: { x, y, k } }: D3ZoomEvent<HTMLElement, unknown>) => {
        sheet.style.transform = `translate(${x}px, ${y}px) scale(${k})`;
      });
    this.selection.call(this.behaviour).on("dblclick.zoom", null);
    frame.addEventListener(
      "wheel",
      (event) => {
        if (isZooming(event)) return;
        event.preventDefault();
        const { k } = this.transform;
        this.shift({ x: event.deltaX / k, y: event.deltaY / k });
      },
      { passive: false },
    );
    this.keepFocusOnResize();
  }

  /** The point of the sheet in the middle of the frame. */
  get focus(): Point {
    const [x, y] = this.transform.invert([this.frame.clientWidth / 2, this.frame.clientHeight / 2]);
    return { x, y };
  }

  /** Moves the focus by a distance on the sheet. */
  shift({ x, y }: Point): void {
    this.behaviour.translateBy(this.selection, -x, -y);
  }

  magnify(factor: number): void {
    this.behaviour.scaleBy(this.selection, factor);
  }

  fit({ width, height }: Size): void {
    const { clientWidth, clientHeight } = this.frame;
    const room = Math.min((clientWidth - 2 * MARGIN) / width, (clientHeight - 2 * MARGIN) / height);
    this.centre({ x: width / 2, y: height / 2 }, Math.max(SCALES[0], Math.min(1, room)));
  }

  /** Puts a card at the top of the frame, at a size that can be read. */
  startAt({ x, y, width }: Box): void {
    const scale = this.transform.k < READABLE ? 1 : this.transform.k;
    this.centre({ x: x + width / 2, y: y + (this.frame.clientHeight / 2 - MARGIN) / scale }, scale);
  }

  /** Centres a card at a size that can be read. */
  goTo(box: Box): void {
    this.centre(middleOf(box), this.transform.k < READABLE ? 1 : this.transform.k);
  }

  /** Centres a card only if some of it is out of view. */
  reveal(box: Box): void {
    const [left, top] = this.transform.apply([box.x, box.y]);
    const [right, bottom] = this.transform.apply([box.x + box.width, box.y + box.height]);
    const { clientWidth, clientHeight } = this.frame;
    if (left < 0 || top < 0 || right > clientWidth || bottom > clientHeight) {
      this.centre(middleOf(box), this.transform.k);
    }
  }

  private keepFocusOnResize(): void {
    let width = this.frame.clientWidth;
    new ResizeObserver(() => {
      this.shift({ x: Math.round((width - this.frame.clientWidth) / 2) / this.transform.k, y: 0 });
      width = this.frame.clientWidth;
    }).observe(this.frame);
  }

  private get transform(): ZoomTransform {
    return zoomTransform(this.frame);
  }

  private centre({ x, y }: Point, scale: number): void {
    const { clientWidth, clientHeight } = this.frame;
    // Whole pixels keep the text sharp.
    const [left, top] = [clientWidth / 2 - x * scale, clientHeight / 2 - y * scale];
    const transform = zoomIdentity.translate(Math.round(left), Math.round(top)).scale(scale);
    this.behaviour.transform(this.selection, transform);
  }
}

/** A pinch on a touchpad comes as the wheel with Ctrl. */
function isZooming({ ctrlKey, metaKey }: MouseEvent): boolean {
  return ctrlKey || metaKey;
}

function middleOf({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 };
}
