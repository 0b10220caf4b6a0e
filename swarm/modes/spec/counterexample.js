// Copies a page into a blank one, and there makes a claim false. The copy runs no script and loads nothing.
({
  copy(root) {
    const INERT = "script,style,link,meta,base,iframe,object,embed";
    const treeOf = (node) => {
      if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeType === Node.TEXT_NODE ? node.data : "";
      if (node.matches(INERT)) return { tag: "template", attributes: [], children: [] };
      const [style, box] = [getComputedStyle(node), node.getBoundingClientRect()];
      const looks = ["display", "visibility", "text-transform", "white-space"].map((name) => `${name}:${style.getPropertyValue(name)}`);
      // An icon has its size from a style sheet.
      if (box.width && box.height) looks.push("padding:1px");
      return {
        tag: node.localName,
        attributes: [...[...node.attributes].map(({ name, value }) => [name, value]), ["style", looks.join(";")]],
        state: node.matches("input:not([type=file]),textarea,select") && { value: node.value, checked: node.checked },
        focused: node.matches(":focus"),
        children: [...node.childNodes].map(treeOf),
        shadow: node.shadowRoot && [...node.shadowRoot.childNodes].map(treeOf),
      };
    };
    return JSON.stringify(treeOf(root));
  },

  paste(root, json) {
    let focused;
    const built = (tree) => {
      if (typeof tree === "string") return tree;
      const element = document.createElement(tree.tag);
      for (const [name, value] of tree.attributes) if (/^[a-z][\w:-]*$/i.test(name)) element.setAttribute(name, value);
      element.append(...tree.children.map(built));
      if (tree.shadow) element.attachShadow({ mode: "open" }).append(...tree.shadow.map(built));
      if (tree.focused) focused = element;
      return Object.assign(element, tree.state);
    };
    root.replaceWith(built(JSON.parse(json)));
    focused?.focus();
  },

  // `subjects` are what the assertion finds. What is added is made from the claim's words alone.
  spoil(subjects, { kind, negated, expected, target, area }) {
    const [subject] = subjects;
    const made = (tag, ...children) => Object.assign(document.createElement(tag), { textContent: children.join("") });
    const withRole = (role, element) => (element.setAttribute("role", role), element);

    function fromCss(css) {
      const chain = css.split(",")[0].match(/(\[.*?\]|[^\s>[])+/g).map((part) => {
        const element = made(part.match(/^[a-z][\w-]*/)?.[0] ?? "div");
        for (const [, name, value] of part.matchAll(/\[([\w-]+)(?:.?=["']?(.*?)["']?)?\]/g)) element.setAttribute(name, value ?? "");
        for (const [, sign, name] of part.replace(/\[.*?\]/g, "").matchAll(/([.#])([\w-]+)/g)) sign === "#" ? (element.id = name) : element.classList.add(name);
        return element;
      });
      chain.reduce((outer, inner) => outer.appendChild(inner)).append("x");
      return chain[0];
    }

    function named() {
      if (target.noun === "element") return fromCss(target.name);
      const role = { "": "none", text: "none", field: "textbox", dropdown: "combobox", "menu item": "menuitem", item: "listitem" }[target.noun] ?? target.noun;
      const element = withRole(role, made("div", role === "row" ? "" : target.name || "x"));
      if (role === "row") element.append(withRole("cell", made("div", target.name || "x")));
      element.ariaLabel = target.name;
      return element;
    }

    function add(count) {
      const place = (area && document.querySelector(area)) || document.body;
      const holder = target.row ? place.appendChild(withRole("row", made("div", target.row, " "))) : place;
      holder.append(...Array.from({ length: count }, named));
    }

    function show(text) {
      if (subject.matches("select")) {
        const same = [...subject.options].find((option) => option.label.toLowerCase().includes(text.toLowerCase()));
        subject.replaceChildren(Object.assign(same ?? new Option(text), { selected: true }));
      } else if (subject.matches("input,textarea")) subject.value = text;
      else subject.textContent = text;
    }

    if (kind === "visible" && negated) add((target.nth > 0 ? target.nth : 0) + 1);
    else if (kind === "visible" && target.row) (subject.closest("table,[role=table],[role=grid],ul,ol,[role=list]") ?? subject).remove();
    else if (kind === "visible") subjects.forEach((each) => each.remove());
    else if (kind === "count") {
      const wanted = negated ? Number(expected) : subjects.length + 1;
      subjects.slice(wanted).forEach((each) => each.remove());
      add(Math.max(wanted - subjects.length, 0));
    } else if (kind === "before") show(`${expected} ${target.name}`);
    else if (kind === "focused") negated ? subject.focus() : subject.blur();
    else if (kind === "enabled") Object.assign(subject, { disabled: !negated, ariaDisabled: !negated });
    else if (kind === "checked" || subject.matches("[type=radio],[role=radio]")) Object.assign(subject, { checked: negated, ariaChecked: negated });
    else show(negated ? expected : expected ? "" : "1");
  },
})
