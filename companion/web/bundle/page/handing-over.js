// A file for the player: to the share sheet where the browser takes that kind, else to the downloads.

import { lower, raise } from "./banners.js";

export async function handOver(file) {
  lower("not_handed_over");
  try {
    if (navigator.canShare?.({ files: [file] })) return await navigator.share({ files: [file] });
  } catch (error) {
    const buttons = { save: () => handOver(file), ok: () => lower("not_handed_over") };
    if (error.name === "AbortError") return raise("not_handed_over", { kind: "alarm", detail: file.name, buttons });
  }
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name }).click();
}
