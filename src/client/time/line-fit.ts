/** A least-squares line through points that are added one by one. */
export class LineFit {
  count = 0;
  #meanX = 0;
  #meanY = 0;
  /** Sums of products of the deviations from the means. */
  #xx = 0;
  #xy = 0;
  #yy = 0;

  add(x: number, y: number): void {
    const dx = x - this.#meanX;
    const dy = y - this.#meanY;
    this.count++;
    this.#meanX += dx / this.count;
    this.#meanY += dy / this.count;
    this.#xx += dx * (x - this.#meanX);
    this.#xy += dx * (y - this.#meanY);
    this.#yy += dy * (y - this.#meanY);
  }

  /** Needs two points with different x. */
  get slope(): number {
    return this.#xy / this.#xx;
  }

  /** The sum of the squares of the points' distances in y from the line. */
  get squaredError(): number {
    return this.#xx > 0 ? Math.max(0, this.#yy - this.#xy * this.slope) : this.#yy;
  }

  /** The standard error of the slope, if each y has the standard deviation `noise`. */
  slopeError(noise: number): number {
    return noise / Math.sqrt(this.#xx);
  }
}
