/** Where the API is, such as "https://games.example.com". A dot means beside this page. */
export const API = ".";
