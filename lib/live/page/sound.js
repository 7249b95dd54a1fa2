// Plays a shader's sound tab, or the sound of its music or video, in step with the timeline. A browser lets a
// page make sound only after a click, so it starts switched off.
import {byId, setText} from "./dom.js";

const MAX_DRIFT_SECONDS = 0.25;
const STALL_MS = 500; // without a new frame

const audio = byId("audio");
let state = null;
let isOn = false;
let edition = null; // that is loaded, or has failed to
let isLoading = false;
let lastFrame = {frame : -1, at : 0};

function keepInStep() {
    const {timeline, sound} = state;
    const isMoving =
        state.status === "playing" && performance.now() - lastFrame.at < STALL_MS + 1000 / timeline.fps;
    const seconds = isMoving && sound ? sound.start + timeline.frame / timeline.fps : NaN;
    if (!isOn || document.hidden || !(seconds >= 0 && seconds < audio.duration)) {
        audio.pause();
        return;
    }
    if (!audio.seeking && Math.abs(audio.currentTime - seconds) > MAX_DRIFT_SECONDS + 1 / timeline.fps)
        audio.currentTime = seconds;
    if (audio.paused)
        audio.play().catch(error => error.name === "AbortError" || setText("notice", error.message));
}

// The tab is rendered anew for each request, so it is fetched whole. A file is read as it plays.
async function addressOf(sound) {
    if (!sound.rendered) return `sound?edition=${sound.edition}`;
    const response = await fetch("sound");
    if (!response.ok) throw new Error(await response.text());
    return URL.createObjectURL(await response.blob());
}

async function load(sound) {
    isLoading = true;
    edition = sound.edition;
    setText("sound", "Sound…");
    try {
        const address = await addressOf(sound);
        URL.revokeObjectURL(audio.src);
        audio.src = address;
    } catch (error) {
        audio.removeAttribute("src");
        audio.load();
        setText("notice", `There is no sound: ${error.message}`);
    }
    setText("sound", "Sound");
    isLoading = false;
}

audio.onerror = () => setText("notice", "The browser cannot play this sound; convert it to MP3 or WAV.");
document.addEventListener("visibilitychange", stopSound);
byId("sound").onclick = () => {
    isOn = !isOn;
    if (!audio.duration) edition = null;
    byId("sound").setAttribute("aria-pressed", isOn);
    showSound(state);
};

export function stopSound() {
    audio.pause();
}

export function showSound(latest) {
    state = latest;
    byId("sound").hidden = !state.sound;
    if (state.timeline && state.timeline.frame !== lastFrame.frame)
        lastFrame = {frame : state.timeline.frame, at : performance.now()};
    const isBuilt = state.status !== "building" && !state.error;
    if (isOn && isBuilt && state.sound && state.sound.edition !== edition && !isLoading) load(state.sound);
    keepInStep();
}
