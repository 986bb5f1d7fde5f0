// What ../messages.py sends. Only the type checker reads this file.

export type Box = [x: number, y: number, width: number, height: number];
export interface Command { type: string }
export interface PageButton {
  label: string;
  command: Command;
  moment: string;
  icon: string | null;
  colour: string | null;
  selected: boolean | null;
}
export interface EndButton {
  marker: string;
  label: string;
  brief: string;
  icons: string[];
  at: [number, number];
  ways: PageButton[];
}
export interface CardTile {
  face: string;
  name: string;
  effect: string;
  refusal: string | null;
  plays: PageButton[];
  claim: PageButton | null;
  arms: PageButton[];
  is_urged: boolean;
}
export interface PlayerTile {
  name: string;
  colour: string;
  light: string;
  team: string | null;
  icons: string[];
  spoken: string;
  awaited: boolean;
}
export interface SvgElement { tag: string; attributes: Record<string, string | number>; text: string }
export interface Drawing { size: [number, number]; frame: Box; part: Box; shapes: SvgElement[] }
export interface SecretLine { face: string; text: string }
export type Keys = Record<"wait" | "go_on" | "ok" | "roll" | "trade", PageButton | null>;
export interface FeatColumn { label: string; icon: string; counts: number[] }
export interface GameSummary { feats: FeatColumn[]; has_video: boolean }

export interface OwnPart {
  seat: number;
  cards: CardTile[];
  secrets: SecretLine[];
  pictures: [icon: string, colour: string | null][];
  keys: Keys;
  ends: EndButton[];
  choices: PageButton[];
  needs_map: boolean;
  can_ask: boolean;
  can_replay: boolean;
  replayed: string | null;
}

export interface Bubble { face: string; colour: string; text: string; card: string | null }
export interface Chase {
  strip: Drawing;
  danger: number;
  colour: string;
  face: string | null;
  headline: string;
  chances: string[];
}
export interface SceneSprite {
  icon: string;
  colour: string;
  side: number;
  start: [number, number];
  end: [number, number];
  degrees: number;
}
export interface StagedScene {
  action: number;
  size: [number, number];
  backdrop: string;
  sprites: SceneSprite[];
  sentence: string;
  action_seconds: number;
  seconds: number;
}
export interface StoryPart { bubbles: Bubble[]; chase: Chase | null; scene: StagedScene | null }

export interface PageView {
  revision: number;
  prompt: string;
  addressee: number | null;
  warnings: string[];
  details: string[];
  news: string[];
  deadline: number | null;
  dice: number[];
  is_tumbling: boolean;
  players: PlayerTile[];
  map: Drawing;
  result: GameSummary | null;
  own: OwnPart | null;
  story: StoryPart | null;
}

export interface MapPicture { type: "MapPicture"; jpeg: string }
export interface Show { type: "Show"; view: PageView; now: number }
export interface Standby { type: "Standby"; text: string }
export interface TapRefused { type: "TapRefused"; text: string }
export interface Advised { type: "Advised"; text: string }
export interface Video { type: "Video"; mp4: string }
export interface Beat { type: "Beat" }
export interface Bye { type: "Bye"; reason: string; text: string }
export type ToPage = MapPicture | Show | Standby | TapRefused | Advised | Video | Beat | Bye;
