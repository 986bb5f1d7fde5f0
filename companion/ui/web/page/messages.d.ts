// What ../messages.py sends. Only the type checker reads this file.

export type Box = [x: number, y: number, width: number, height: number];
export interface Command { type: string }
export interface Button { label: string; command: Command; icon: string | null; selected: boolean | null }
export interface EndButton { marker: string; label: string; at: [number, number]; ways: Button[] }
export interface CardTile { face: string; name: string; effect: string; refusal: string | null; plays: Button[] }
export interface PlayerTile { name: string; colour: string; light: string; icons: string[]; spoken: string; awaited: boolean }
export interface Shape { tag: string; attributes: Record<string, string | number>; text: string }
export interface Drawing { size: [number, number]; frame: Box; part: Box; shapes: Shape[] }
export interface SecretLine { face: string; text: string }

export interface PageView {
  revision: number;
  seat: number | null;
  prompt: string;
  addressee: number | null;
  warnings: string[];
  details: string[];
  news: string[];
  deadline: number | null;
  dice: number[];
  players: PlayerTile[];
  map: Drawing;
  is_over: boolean;
  has_video: boolean;
  can_ask: boolean;
  cards: CardTile[];
  secrets: SecretLine[];
  ends: EndButton[];
  buttons: Button[];
}

export interface Words { type: "Words"; language: string; texts: Record<string, string> }
export interface Picture { type: "Picture"; jpeg: string }
export interface Show { type: "Show"; view: PageView; now: number }
export interface Refusal { type: "Refusal"; text: string; buttons: Button[] }
export interface Advised { type: "Advised"; text: string }
export interface Video { type: "Video"; mp4: string }
export interface Beat { type: "Beat" }
export interface Bye { type: "Bye"; reason: string; text: string }
export type ToPage = Words | Picture | Show | Refusal | Advised | Video | Beat | Bye;
