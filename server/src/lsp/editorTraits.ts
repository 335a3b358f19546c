import * as z from "zod/mini";
import type { EditorTraits } from "../protocol";

const schema = z.catch(z.object({ editor: z.optional(z.object({ colouredLanguages: z.array(z.string()) })) }), {});

/** What our own client says of itself in its initialization options; undefined for any other editor. */
export function editorTraitsOf(initializationOptions: unknown): EditorTraits | undefined {
  return schema.parse(initializationOptions).editor;
}
