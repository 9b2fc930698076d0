// The view of a saved recording.

import { get } from "./api.js";
import { $, fill } from "./dom.js";
import { Board } from "./field.js";
import { Model } from "./model.js";
import { Reel } from "./reel.js";
import { setBadge, setTitle } from "./shell.js";

// A tick without a dt still needs a moment on the screen.
const SHORTEST_TICK = 1 / 240;

export class Replay {
  #frame = 0;

  constructor({ stage, timeline }) {
    Object.assign(this, { stage, timeline });
  }

  async start() {
    const { stage, timeline } = this;
    const recording = await get("recording");
    const reel = new Reel(recording, new Model(recording.graph));
    const board = new Board("Blackboard", (recording.fields ?? []).filter((field) => field.type !== "event"));
    fill($("side"), board.fields.size > 0 && board.element);
    setTitle(recording.agent, recording.graph.name);
    setBadge("Recording", "none");
    timeline.addEventListener("seek", () => board.show(reel.values, true));
    timeline.addEventListener("toggle", () => this.#play(reel));
    timeline.load(reel);
    stage.show(reel.model, reel);
  }

  // play moves the playhead at the speed at which the ticks were recorded.
  #play(reel) {
    const { timeline } = this;
    cancelAnimationFrame(this.#frame);
    if (!timeline.playing) return;
    if (reel.index === reel.ticks.length - 1) timeline.seek(0);
    let [before, owed] = [performance.now(), 0];
    const lengthOf = (index) => Math.max(reel.ticks[index]?.dt ?? Infinity, SHORTEST_TICK);
    const advance = (now) => {
      owed += Math.min((now - before) / 1000, 0.25);
      before = now;
      let { index } = reel;
      while (owed >= lengthOf(index + 1)) owed -= lengthOf(++index);
      timeline.seek(index);
      if (index === reel.ticks.length - 1) timeline.setPlaying(false);
      else this.#frame = requestAnimationFrame(advance);
    };
    this.#frame = requestAnimationFrame(advance);
  }
}
