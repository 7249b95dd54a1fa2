// Play, pause, step, scrub and reset, and the marks of keyframes.
import {byId, create, onKeys, setText} from "./dom.js";
import {order, wishesAhead} from "./orders.js";

const FIRST_SPAN_SECONDS = 10; // of the bar, for an animation with no end; it doubles as play goes on

const scrub = byId("scrub");
let timeline = null;
let marked = "";

const whileAnimated = wish => () => timeline && !byId("timeline").disabled && order(wish);
const togglePlay = whileAnimated({toggle : true});
const reset = whileAnimated({reset : true});
const stepBack = whileAnimated({step : -1});
const stepOn = whileAnimated({step : 1});
const goTo = frame => order({play : false, frame});

byId("play").onclick = togglePlay;
byId("reset").onclick = reset;
byId("step-back").onclick = stepBack;
byId("step-on").onclick = stepOn;
byId("easing").onchange = () => order({easing : byId("easing").value});
scrub.oninput = () => goTo(scrub.valueAsNumber);
onKeys({" " : togglePlay, "r" : reset, "," : stepBack, "." : stepOn});

function lastFrame(keyedFrames) {
    if (timeline.end) return timeline.end - 1;
    let span = Math.ceil(FIRST_SPAN_SECONDS * timeline.fps);
    while (span < Math.max(timeline.frame, ...keyedFrames)) span *= 2;
    return Math.max(span, timeline.playing ? 0 : Number(scrub.max));
}

function showMarks(frames) {
    const [first, last] = [ Number(scrub.min), Number(scrub.max) ];
    if (marked === String([ first, last, frames ])) return;
    marked = String([ first, last, frames ]);
    byId("marks").replaceChildren(...frames.filter(frame => frame >= first && frame <= last).map(frame => {
        const title = `Go to the keyframe at frame ${frame}`;
        const mark = create("button", {title, ariaLabel : title, onclick : () => goTo(frame)}, "◆");
        mark.style.left = `${100 * (frame - first) / (last - first)}%`;
        return mark;
    }));
}

export function showTimeline(state) {
    timeline = state.timeline;
    byId("timeline").hidden = !timeline;
    if (!timeline) return;
    const keyedFrames = [...new Set(Object.values(state.keyframes).flat().map(([ frame ]) => frame)) ];
    byId("play").classList.toggle("playing", timeline.playing);
    byId("play").ariaLabel = timeline.playing ? "Pause" : "Play";
    byId("easing").hidden = keyedFrames.length === 0;
    if (wishesAhead(state).length === 0) {
        Object.assign(scrub, {min : timeline.lowest, max : lastFrame(keyedFrames), value : timeline.frame});
        if (byId("easing").value !== state.easing) byId("easing").value = state.easing;
    }
    showMarks(keyedFrames.sort((first, second) => first - second));
    if (state.picture) setText("moment", `frame ${state.picture.frame}   ${state.picture.time.toFixed(2)} s`);
}
