import { Timeline, type Goal } from './timeline.js';

const timeline = new Timeline();

onmessage = ({ data, ports: [port] }: MessageEvent<Goal>) => {
  const report = timeline.approach(data);
  const arrays = [...report.smokes, ...report.cloths].flatMap((each) => Object.values(each));
  port.postMessage(
    report,
    arrays.map(({ buffer }) => buffer),
  );
};
