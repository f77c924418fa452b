/** The least that any reader of a page must do: visit each node, and read its tag, attributes and text. */
export function bareWalk(): number {
  let length = 0;
  const walker = document.createTreeWalker(document);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    length += node.nodeName.length + (node.nodeValue?.length ?? 0);
    if (node instanceof Element)
      for (const { name, value } of node.attributes) length += name.length + value.length;
  }
  return length;
}
