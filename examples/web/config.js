/** The server's origin, such as "https://games.example.com". Empty means this page's own. */
export const API = "";
