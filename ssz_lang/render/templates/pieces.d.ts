export interface Token {
  at: [x: number, y: number, halfWidth: number, halfHeight: number] | null;
  health: number;
  most: number;
  boxy: boolean;
  loads: number;
}

export interface Die {
  face: number;
  first: number;
  hit: boolean;
}

export function tokenParts(model: Token, badge: string): SVGElement[];
export function die(shown: Die): HTMLElement;
