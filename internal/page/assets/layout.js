// Placing the cards. Children stand side by side under their parent, but a
// small branch hangs below it as an outline, which keeps a tree close to the
// shape of a screen. Every branch has a block of its own, so nothing overlaps.

export const WIDTH = 232;
export const INDENT = 26;
export const LEVEL_GAP = 52;
const ROW_GAP = 16;
const COLUMN_GAP = 22;
const CHIP_GAP = 3;
const SNAP = 40; // a parent that is this close to being above a child moves there, for a straight edge
const CODE_LINE = 15;

// codeLines says how many lines a node's subtitle takes below its title. A
// chip's short arguments fit beside it.
export function codeLines({ chip, label, title, subtitle }) {
  if (!subtitle || (chip && !label && title.length + subtitle.length <= 14)) return 0;
  return subtitle.length > (chip ? 28 : 26) ? 2 : 1;
}

export const headHeight = (node) => (codeLines(node) === 2 ? 46 + CODE_LINE : 46);

export function heightOf(node, traced) {
  if (node.chip) return codeLines(node) ? 27 + codeLines(node) * CODE_LINE : 26;
  return headHeight(node) + 2 + (node.gotos.length ? node.gotos.length * 17 + 6 : 0) + (traced ? 24 : 0);
}

// layOut sets x, y, height and bodyY on the cards that no fold hides, and
// returns them with the size of the whole.
export function layOut(model, traced) {
  const longestOutline = Math.max(10, 2.5 * Math.sqrt(model.cards.length));
  const cards = [];
  for (const card of model.cards) {
    const { parent } = card;
    card.hidden = Boolean(parent && (parent.hidden || parent.folded));
    if (card.hidden) continue;
    card.shown = card.folded ? [] : card.children;
    card.trunk = !parent || (parent.trunk && parent.children.length === 1);
    const onlyLeaves = card.count === card.children.length + 1;
    card.outline = parent?.outline || (card.trunk ? onlyLeaves && card.count > 6 : onlyLeaves || card.count <= longestOutline);
    card.bodyY = card.nodes.reduce((sum, node) => sum + (node.chip ? heightOf(node) + CHIP_GAP : 0), 0);
    card.height = card.bodyY + heightOf(card.node, traced);
    cards.push(card);
  }
  for (const card of cards.toReversed()) measure(card);
  for (const card of cards) {
    card.x = card.parent ? card.parent.x + card.dx : card.inset;
    card.y = card.parent ? card.parent.y + card.dy : 0;
  }
  return { cards, width: cards[0].blockWidth, height: cards[0].blockHeight };
}

// measure sizes a card's block, finds the card's inset in it, and places the
// children relative to the card.
function measure(card) {
  Object.assign(card, { inset: 0, blockWidth: WIDTH, blockHeight: card.height });
  if (card.outline || card.shown.length === 0) {
    for (const child of card.shown) {
      child.dx = INDENT;
      child.dy = card.blockHeight + ROW_GAP;
      card.blockHeight = child.dy + child.blockHeight;
      card.blockWidth = Math.max(card.blockWidth, INDENT + child.blockWidth);
    }
    return;
  }
  let left = 0;
  for (const child of card.shown) {
    child.dx = left + child.inset;
    child.dy = card.height + LEVEL_GAP;
    card.blockHeight = Math.max(card.blockHeight, child.dy + child.blockHeight);
    left += child.blockWidth + COLUMN_GAP;
  }
  card.blockWidth = left - COLUMN_GAP;
  const middle = Math.round((card.shown[0].dx + card.shown.at(-1).dx) / 2);
  card.inset = card.shown.find((child) => Math.abs(child.dx - middle) < SNAP)?.dx ?? middle;
  for (const child of card.shown) child.dx -= card.inset;
}
