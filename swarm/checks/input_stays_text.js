({ component, elements, parentOf, shortPath }) =>
  elements()
    .filter((element) => /^swt[a-p]{8}$/.test(element.localName))
    .slice(0, 50)
    .map((element) => ({ tag: element.localName, component: component(parentOf(element)), element: shortPath(parentOf(element)) }));
