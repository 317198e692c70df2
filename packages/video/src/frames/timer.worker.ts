onmessage = ({ data, ports: [port] }: MessageEvent<number>) => setTimeout(() => port.postMessage(true), data);
