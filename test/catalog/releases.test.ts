import { describe, expect, it } from "vitest";
import * as releases from "../../server/src/catalog/releases";

describe("releases", () => {
  it.each([
    ["hipVersionOf", "4.5.2", "4.4"],
    ["hipVersionOf", "10.0.0", "7.15"],
    ["hipVersionOf", "6.5", undefined],
    ["rocmOfHip", "5.2.21153", "5.2"],
    ["rocmOfHip", "7.15.26333", "10.0"],
    ["firstRocmWithHip", "6.1", "6.1"],
    ["firstRocmWithHip", "6.5", "7.0"],
    ["firstRocmWithHip", "7.16", "10.1"],
    ["firstRocmWithHip", "8.0", undefined],
    ["hipSonameOf", "10.1", 7],
    ["hipSonameOf", "6", 6],
    ["hipSonameOf", "99.0", undefined],
    ["isNewerThanCatalog", `${releases.newestSeries.version}.9`, false],
    ["isNewerThanCatalog", "99.0", true],
  ])("%s(%s) is %s", (lookUp, version, answer) => {
    expect(releases[lookUp](version)).toBe(answer);
  });

  it("does not take a preview's number for its age", () => {
    expect(releases.hasReached("7.9.0", "7.0")).toBe(true);
    expect(releases.hasReached("7.9.0", "7.1")).toBe(false);
    expect(releases.hasReached("7.12", "7.2")).toBe(true);
    expect(releases.hasReached("7.2.4", "7.11")).toBe(false);
  });
});
