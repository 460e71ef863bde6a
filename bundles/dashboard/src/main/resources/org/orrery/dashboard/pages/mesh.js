// A map of the nodes, in which a faster link is thicker.

import { bytes, shortened } from "./format.js";
import { html, nothing, svg } from "./lib/lit/lit-html.js";

const WIDTH = 560;
const HEIGHT = 280;
const MARGIN = 44;
const SETTLING_TICKS = 200;

/** More would hide each other. The table has them all. */
const MOST_LINKS = 200;
const MOST_LABELLED_LINKS = 10;
const MOST_LARGE_NODES = 24;

/** @typedef {{id: string, x?: number, y?: number}} Point */

/** Nodes stay where they are until the members change. */
let laidOut = { members: "", places: /** @type {Map<string, number[]>} */ (new Map()) };

/** @param {ClusterView} cluster */
export function mesh(cluster) {
  const known = new Set(cluster.nodes.map((node) => node.id));
  const links = cluster.links
    .filter((link) => known.has(link.one) && known.has(link.other))
    .sort((one, other) => other.bytesPerSecond - one.bytesPerSecond)
    .slice(0, MOST_LINKS);
  const members = [...known].join(" ");
  if (members !== laidOut.members) {
    laidOut = { members, places: layOut([...known], links) };
  }
  /** @param {string} id */
  const at = (id) => laidOut.places.get(id) ?? [0, 0];
  const thickness = d3.scaleLog([1e3, 1e9], [1, 6]).clamp(true);
  const radius = known.size > MOST_LARGE_NODES ? 5 : 13;
  return html`
    <svg class="mesh" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="The nodes and links of the tables">
      ${links.map((link) => svg`<path d="M${at(link.one)}L${at(link.other)}" stroke-width=${thickness(link.bytesPerSecond)}/>`)}
      ${
        links.length > MOST_LABELLED_LINKS
          ? nothing
          : links.map(
              (link) => svg`
        <text class="rate" transform="translate(${d3.interpolateArray(at(link.one), at(link.other))(0.42)})">${bytes(link.bytesPerSecond)}/s</text>`,
            )
      }
      ${cluster.nodes.map(
        (node) => svg`
        <g transform="translate(${at(node.id)})" data-state=${node.state}>
          <title>${node.id}: ${node.state}</title>
          ${node.id === cluster.mapper ? svg`<circle class="ring" r=${radius + 5}/>` : nothing}
          <circle r=${radius}/>
          ${known.size > MOST_LARGE_NODES ? nothing : svg`<text y=${at(node.id)[1] < HEIGHT / 2 ? -radius - 14 : radius + 16}>${shortened(node.id, 16)}</text>`}
        </g>`,
      )}
    </svg>`;
}

/**
 * @param {string[]} ids
 * @param {LinkView[]} links
 */
function layOut(ids, links) {
  /** @type {Point[]} */
  const points = ids.map((id) => ({ id }));
  const springs = links.map((link) => ({
    source: ids.indexOf(link.one),
    target: ids.indexOf(link.other),
  }));
  d3.forceSimulation(points)
    .force("links", d3.forceLink(springs).distance(90))
    .force("apart", d3.forceManyBody().strength(-300))
    .force("x", d3.forceX())
    .force("y", d3.forceY())
    .stop()
    .tick(SETTLING_TICKS);
  /** @type {(axis: "x" | "y", size: number, margin: number) => (point: Point) => number} */
  const fit = (axis, size, margin) => {
    const [least = 0, most = 0] = d3.extent(points, (point) => point[axis]);
    const scale = d3.scaleLinear([least, most], [margin, size - margin]);
    return (point) => scale(point[axis] ?? 0);
  };
  const [x, y] = [fit("x", WIDTH, 2 * MARGIN), fit("y", HEIGHT, MARGIN)];
  return new Map(points.map((point) => [point.id, [x(point), y(point)]]));
}
