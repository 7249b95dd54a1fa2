// Real keys for a shader that reads the keyboard. It gets them while the stage has the focus.
import {byId} from "./dom.js";
import {order} from "./orders.js";

const stage = byId("stage");
const held = new Set();
let isRead = false;

function send() {
    if (isRead) order({keys : [...held ]});
}

// Takes a keydown. Returns whether the shader has it. Tab and Escape lead away from the stage.
export function offerKey(event) {
    if (isRead && event.key === "Escape") stage.blur();
    if (!isRead || event.key === "Tab" || event.key === "Escape") return false;
    if (!/^F\d/.test(event.key)) event.preventDefault();
    // Shaders know keys by this old number.
    if (!held.has(event.keyCode)) {
        held.add(event.keyCode);
        send();
    }
    return true;
}

stage.addEventListener("keyup", event => held.delete(event.keyCode) && send());
stage.addEventListener("blur", () => {
    if (held.size === 0) return;
    held.clear();
    send();
});

export function showKeyboard(readsKeyboard) {
    isRead = readsKeyboard;
    byId("keyboard-hint").hidden = !isRead;
}
