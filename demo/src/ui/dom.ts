type Tags = HTMLElementTagNameMap;

/** Strings become text nodes, never markup, so anyone's text is safe to pass. */
export function el<Tag extends keyof Tags>(
  tag: Tag,
  classOrProperties: string | Partial<Tags[Tag]> = {},
  ...children: (Node | string)[]
): Tags[Tag] {
  const properties =
    typeof classOrProperties === "string" ? { className: classOrProperties } : classOrProperties;
  const element: Tags[Tag] = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** For text that is set every frame: the browser lays the page out again even if it is the same. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}
