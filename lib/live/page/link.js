// Follows runcl's news. One request is in flight at a time, so a slow line drops pictures instead of queueing
// them.
const RETRY_MS = 250;
const PATIENCE_MS = 1000; // with requests that fail
const SILENCE_MS = 4500;  // runcl answers within three seconds, even with nothing new
const GIVE_UP_MS = 7000;  // on one connection
const NEWLINE = 10;

export const FORBIDDEN = 403;

export const pause = ms => new Promise(resolve => setTimeout(resolve, ms));

// Gives the answer's bytes. An error has a `status` if runcl has refused.
export async function request(path, options = {}, onSilence = () => {}) {
    const connection = new AbortController();
    let timers = [];
    const wait = () => {
        timers.forEach(clearTimeout);
        timers = [ setTimeout(onSilence, SILENCE_MS), setTimeout(() => connection.abort(), GIVE_UP_MS) ];
    };
    try {
        wait();
        const response = await fetch(path, {...options, signal : connection.signal});
        if (!response.ok) throw Object.assign(new Error(await response.text()), {status : response.status});
        const bytes = new Uint8Array(Number(response.headers.get("Content-Length")));
        const reader = response.body.getReader();
        for (let filled = 0; filled < bytes.length; wait()) {
            const {value} = await reader.read();
            if (!value) throw new Error("the answer was cut short");
            bytes.set(value, filled);
            filled += value.length;
        }
        await reader.read(); // the end, without which the connection is not used again
        return bytes;
    } finally {
        timers.forEach(clearTimeout);
    }
}

export const textOf = bytes => new TextDecoder().decode(bytes);

// A hidden page asks for nothing, which lets an animation rest.
function whenVisible() {
    return new Promise(resolve => {
        if (!document.hidden)
            resolve();
        else
            document.addEventListener("visibilitychange", resolve, {once : true});
    });
}

async function decode(bytes) {
    if (bytes.length === 0) return null;
    const png = new Blob([ bytes ], {type : "image/png"});
    return {png, bitmap : await createImageBitmap(png, {colorSpaceConversion : "none"})};
}

function lossOf(error) {
    if (error.status === FORBIDDEN) return "restarted";
    return error.name === "AbortError" ? "silent" : "disconnected";
}

// Calls onNews(state, picture), where the picture is {png, bitmap}, or null while it stays the same. Calls
// onLoss(kind, detail) while runcl is "silent", "disconnected" or "restarted".
export async function follow(onNews, onLoss) {
    let version = 0;
    let serial = 0;
    let failingSince = null;
    let shown = Promise.resolve();
    for (;;) {
        await whenVisible();
        try {
            const bytes =
                await request(`news?version=${version}&picture=${serial}`, {}, () => onLoss("silent"));
            const end = bytes.indexOf(NEWLINE) + 1;
            const state = JSON.parse(textOf(bytes.subarray(0, end)));
            failingSince = null;
            if (state.version === 0) continue;
            // The next picture travels, and is decoded, while this one is.
            const before = shown;
            shown = Promise.all([ decode(bytes.subarray(end)), before ])
                        .then(([ picture ]) => onNews(state, picture))
                        .catch(error => onLoss("disconnected", error.message));
            await before;
            version = state.version;
            serial = state.picture ? state.picture.serial : 0;
        } catch (error) {
            await shown;
            version = 0;
            failingSince = failingSince || performance.now();
            if (error.status || performance.now() - failingSince > PATIENCE_MS)
                onLoss(lossOf(error), error.status ? error.message : "");
            if (error.status === FORBIDDEN) return;
            await pause(RETRY_MS);
        }
    }
}
