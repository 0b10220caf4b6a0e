import tinymce from "tinymce";
import "tinymce/icons/default";
import "tinymce/models/dom";
import "tinymce/themes/silver";
import "tinymce/skins/ui/oxide/skin.css";
import { hold, showPlain, slot } from "./host.jsx";

showPlain({
  editor([text = ""]) {
    slot.innerHTML = '<label for="fruit">Fruit</label><textarea id="fruit"></textarea>';
    slot.lastChild.value = tinymce.DOM.encode(text);
    const setup = (editor) => editor.on("input change keyup", () => hold(editor.getContent({ format: "text" }).trim()));
    tinymce.init({ target: slot.lastChild, skin: false, content_css: false, promotion: false, height: 250, setup });
  },
});
