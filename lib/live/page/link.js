// The conversation with runcl. Each kind of request has one in flight at most, so a slow line drops pictures
// and slider positions instead of queueing them.
import {setText} from "./dom.js";

const RETRY_MS = 1000;
const NEWLINE = 10;

let waiting = null;
let isSending = false;
let answeredVersion = 0;
let showAgain = () => {};

async function request(path, options) {
    const response = await fetch(path, options);
    if (!response.ok) throw new Error(await response.text());
    return response;
}

// Merges the order into the one that waits, in which later values win.
export async function order(wish) {
    waiting = {...waiting, ...wish, set : waiting && waiting.set ? {...waiting.set, ...wish.set} : wish.set};
    if (isSending) return;
    isSending = true;
    while (waiting) {
        const body = JSON.stringify(waiting);
        waiting = null;
        try {
            answeredVersion = await (await request("order", {method : "POST", body})).json();
            setText("notice", "");
        } catch (error) {
            setText("notice", error.message);
        }
    }
    isSending = false;
    showAgain(); // the state may have come before the answer
}

// Whether the state knows of all that the user has done.
export function isCurrent(state) {
    return !waiting && state.version >= answeredVersion && !isSending;
}

export async function pixelValues(x, y) {
    return (await (await request(`pixel?x=${x}&y=${y}`)).text()).trim().split(" ");
}

// A hidden page asks for nothing, which lets an animation rest.
function whenVisible() {
    return new Promise(resolve => {
        if (!document.hidden)
            resolve();
        else
            document.addEventListener("visibilitychange", resolve, {once : true});
    });
}

// Calls onNews(state, png) for ever. The PNG is null while the picture stays the same.
export async function follow(onNews, onLoss) {
    let version = 0;
    let serial = 0;
    for (;;) {
        await whenVisible();
        try {
            const bytes = new Uint8Array(
                await (await request(`news?version=${version}&picture=${serial}`)).arrayBuffer());
            const end = bytes.indexOf(NEWLINE) + 1;
            const state = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
            if (state.version === 0) continue;
            await onNews(state,
                         end < bytes.length ? new Blob([ bytes.subarray(end) ], {type : "image/png"}) : null);
            showAgain = () => onNews(state, null);
            version = state.version;
            serial = state.picture ? state.picture.serial : 0;
        } catch (error) {
            showAgain = () => {};
            onLoss(error);
            await new Promise(resolve => setTimeout(resolve, RETRY_MS));
        }
    }
}
