/** Shows a problem above whichever screen is open. Without a message, hides it. */
export function showBanner(message?: string): void {
  const banner = document.getElementById("banner")!;
  banner.textContent = message ?? "";
  banner.hidden = message === undefined;
}
