// Follows runcl's news, and hands each to the parts of the page.
import {byId, setText} from "./dom.js";
import {showDrags} from "./drags.js";
import {follow} from "./link.js";
import {showLooking} from "./looking.js";
import {onOrders, wishesAhead} from "./orders.js";
import {showParameters} from "./parameters.js";
import {showLoss, showProblems} from "./problems.js";
import {showReadout} from "./readout.js";
import {showShare} from "./share.js";
import {showSound, stopSound} from "./sound.js";
import {showTimeline} from "./timeline.js";
import {showPicture} from "./viewer.js";

let latest = null; // null while runcl is out of reach

function showStatus(status) {
    setText("status", status);
    byId("status").className = status;
    for (const fieldset of document.querySelectorAll("fieldset")) fieldset.disabled = !latest;
}

function showFigures(picture) {
    setText("size", `${picture.width} × ${picture.height}`);
    setText("frame-time",
            picture.ms < 1000 ? `${picture.ms.toFixed(1)} ms` : `${(picture.ms / 1000).toFixed(2)} s`);
    setText("samples", picture.samples.toLocaleString("en"));
    setText("noise", picture.noise === null ? "–" : picture.noise.toPrecision(3));
}

function showControls() {
    if (!latest) return;
    for (const show of [showParameters, showTimeline, showLooking, showDrags, showSound]) show(latest);
    byId("behind").hidden = !latest.behind && !(latest.picture && wishesAhead(latest).length > 0);
}

function onNews(state, picture) {
    latest = state;
    showControls();
    if (picture) showPicture(picture.bitmap);
    if (picture) showReadout(state.picture);
    if (state.picture) showFigures(state.picture);
    showShare(state, picture && picture.png);
    showProblems(state);
    showStatus(state.status);
    setText("source", state.source);
    if (state.device) setText("device", state.device);
    byId("progress").value = state.progress;
    document.title = `${state.name} – runcl`;
}

function onLoss(kind, detail) {
    latest = null;
    showStatus(kind);
    showLoss(kind, detail);
    showDrags(null);
    stopSound();
    byId("progress").value = 0;
}

onOrders(showControls);
follow(onNews, onLoss);
