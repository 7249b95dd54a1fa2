// Follows runcl's news, and hands each to the parts of the page.
import {byId, create, setText} from "./dom.js";
import {follow} from "./link.js";
import {showParameters} from "./parameters.js";
import {showShare} from "./share.js";
import {showTimeline} from "./timeline.js";
import {showPicture} from "./viewer.js";

function showStatus(status) {
    setText("status", status);
    byId("status").className = status;
}

function showFigures(picture) {
    setText("size", `${picture.width} × ${picture.height}`);
    setText("frame-time",
            picture.ms < 1000 ? `${picture.ms.toFixed(1)} ms` : `${(picture.ms / 1000).toFixed(2)} s`);
    setText("samples", picture.samples.toLocaleString("en"));
    setText("noise", picture.noise === null ? "–" : picture.noise.toPrecision(3));
}

function diagnosticLine(line) {
    const [, kind = ""] = /^\S.*?: (?:fatal )?(error|warning): /.exec(line) || [];
    return create("span", {className : kind}, line);
}

function showProblem(error, diagnostics) {
    byId("problem").hidden = !error && !diagnostics;
    byId("problem").classList.toggle("failed", error !== "");
    setText("error", error);
    if (byId("diagnostics").textContent !== diagnostics)
        byId("diagnostics")
            .replaceChildren(...(diagnostics.match(/[^\n]*\n|[^\n]+/g) || []).map(diagnosticLine));
}

async function onNews(state, png) {
    showParameters(state);
    showTimeline(state);
    await showPicture(state, png);
    showShare(state, png);
    if (state.picture) showFigures(state.picture);
    showProblem(state.error || "", state.diagnostics || "");
    showStatus(state.status);
    setText("source", state.source);
    if (state.device) setText("device", state.device);
    byId("progress").value = state.progress;
    document.title = `${state.name} – runcl`;
}

function onLoss(error) {
    showStatus("disconnected");
    showProblem(error instanceof TypeError ? "runcl has ended, or cannot be reached." : error.message, "");
}

follow(onNews, onLoss);
