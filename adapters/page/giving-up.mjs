/** The engine cannot go on, through no fault of the game. The run is not checked. */
export class GivingUp extends Error {
  /**
   * @param {string} reason
   * @param {Record<string, unknown>} [hint] An example of the hint that would help.
   */
  constructor(reason, hint) {
    super(reason);
    this.hint = hint;
  }
}
