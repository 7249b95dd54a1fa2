// The downloads and the command. The PNG is the picture on view; the others have all that the user has set.
import {byId, create, setText} from "./dom.js";
import {pause} from "./link.js";
import {valuesAhead, wishesAhead} from "./orders.js";

const REVOKE_MS = 60000;
const FEEDBACK_MS = 1500;
const PATIENCE_MS = 3000; // a browser lets a page copy only for a few seconds after a click
const POLL_MS = 10;

let state = null;
let png = null;

function download(blob, extension) {
    const href = URL.createObjectURL(blob);
    create("a", {href, download : `${state.name}.${extension}`}).click();
    setTimeout(() => URL.revokeObjectURL(href), REVOKE_MS);
}

// It needs no answer from runcl, which may have ended.
function presetText() {
    const ahead = valuesAhead(state);
    if (ahead.size === 0) return state.preset;
    const preset = JSON.parse(state.preset);
    for (const {name, value} of state.parameters)
        if (ahead.has(name)) preset[name] = ahead.get(name) === null ? value : ahead.get(name);
    return `${JSON.stringify(preset, null, 4)}\n`;
}

async function copyCommand() {
    for (const start = performance.now(); wishesAhead(state).length > 0; await pause(POLL_MS)) {
        if (performance.now() - start < PATIENCE_MS) continue;
        setText("notice",
                "Nothing was copied, as runcl has not taken your last change. The preset has its values.");
        return;
    }
    try {
        const remark = state.remark || "";
        await navigator.clipboard.writeText(state.command);
        setText("notice", remark);
        setText("copy", "Copied");
        setTimeout(() => setText("copy", "Copy command"), FEEDBACK_MS);
    } catch (error) {
        setText("notice", "The browser refuses to copy; select the command below instead.");
    }
}

byId("download-png").onclick = () => download(png, "png");
byId("download-preset").onclick = () =>
    download(new Blob([ presetText() ], {type : "application/json"}), "json");
byId("copy").onclick = copyCommand;

export function showShare(latest, newPng) {
    state = latest;
    png = newPng || png;
    setText("command", state.command || "");
    byId("download-png").disabled = !png;
    byId("download-preset").disabled = byId("copy").disabled = !state.command;
}
