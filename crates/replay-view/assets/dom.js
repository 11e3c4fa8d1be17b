// Building elements. Strings become text nodes, never markup, so a bot's words stay words.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @returns {E}
 */
export function assign(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function html(tag, attributes = {}, ...children) {
  const element = assign(document.createElement(tag), attributes);
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 * @returns {SVGElement}
 */
export function svg(tag, attributes = {}, ...children) {
  const element = assign(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  element.append(...children);
  return element;
}

/**
 * A style that sets `currentColor` to one of the theme's colours.
 * @param {string} colour
 * @returns {string}
 */
export function tint(colour) {
  return `color: var(--${colour})`;
}

/**
 * Three decimals, or three digits of a small number. JSON has `null` for one that is not finite.
 * @param {number | null} value
 * @returns {string}
 */
export function numeral(value) {
  if (value === null) return "–";
  return `${Number(Math.abs(value) < 0.1 ? value.toPrecision(3) : value.toFixed(3))}`;
}
