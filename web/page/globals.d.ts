// default.tmpl defines the two functions.

declare function showFailure(cause: string, detail?: string): void;
declare function showUnsupported(feature: string): void;

interface Window {
  dodgeball?: { state(): object };
}
interface Navigator {
  audioSession?: { type: string };
}
