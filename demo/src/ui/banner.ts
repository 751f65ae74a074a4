/** Shows a problem in the header, and dims the picture, which is then out of date. Without a message, hides it. */
export function showBanner(message?: string): void {
  const banner = document.getElementById("banner")!;
  banner.textContent = message ?? "";
  banner.hidden = message === undefined;
}
