// Play, pause, scrub and reset.
import {byId, onKeys, setText} from "./dom.js";
import {isCurrent, order} from "./link.js";

const FIRST_SPAN_SECONDS = 10; // of the bar, for an animation with no end; it doubles as play goes on

const scrub = byId("scrub");
let timeline = null;

const whileAnimated = wish => () => timeline && order(wish());
const togglePlay = whileAnimated(() => ({play : !timeline.playing}));
const reset = whileAnimated(() => ({reset : true}));
const stepBy = frames => whileAnimated(
    () => ({
        play : false,
        frame : Math.min(Math.max(timeline.frame + frames, timeline.first), (timeline.end || Infinity) - 1),
    }));

byId("play").onclick = togglePlay;
byId("reset").onclick = reset;
scrub.oninput = () => order({play : false, frame : scrub.valueAsNumber});
onKeys({" " : togglePlay, "r" : reset, "," : stepBy(-1), "." : stepBy(1)});

function lastFrame() {
    if (timeline.end) return timeline.end - 1;
    let span = Math.ceil(FIRST_SPAN_SECONDS * timeline.fps);
    while (timeline.first + span < timeline.frame) span *= 2;
    return Math.max(timeline.first + span, timeline.playing ? 0 : Number(scrub.max));
}

export function showTimeline(state) {
    timeline = state.timeline;
    byId("timeline").hidden = !timeline;
    if (!timeline) return;
    byId("play").classList.toggle("playing", timeline.playing);
    byId("play").ariaLabel = timeline.playing ? "Pause" : "Play";
    if (isCurrent(state))
        Object.assign(scrub, {min : timeline.first, max : lastFrame(), value : timeline.frame});
    if (state.picture) setText("moment", `frame ${state.picture.frame}   ${state.picture.time.toFixed(2)} s`);
}
