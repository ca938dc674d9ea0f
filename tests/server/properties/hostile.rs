//! Requests that are made to trouble one of the server's readers. The tests send them to look for
//! panics, and the `load` benchmark breeds them to look for slowness.

use std::{fmt, ops::RangeInclusive};

use rand::{RngExt, rngs::Xoshiro256PlusPlus as Dice, seq::IndexedRandom};

pub struct Reader {
    pub name: &'static str,
    /// A request's first line without the version, any headers, an empty line, and the body. `GAME`
    /// stands for a game's path, and `§` for an [`Input`].
    template: &'static str,
    /// What random inputs are made of, with `¦` between them.
    words: &'static str,
    /// The slowest inputs that are known, also those that are now refused at once.
    seeds: &'static [&'static [(&'static str, usize)]],
}

/// Pieces of text, each repeated a number of times.
#[derive(Clone)]
pub struct Input(Vec<(String, usize)>);

const BOARD_WORDS: &str =
    r"X¦O¦.¦-¦_¦ ¦ ¦|¦|¦/¦/¦\n¦\r\n¦\t¦,¦+¦:¦\u0022¦│¦─¦1¦a¦(¦\u00a0¦　¦\ud83d";
/// The last is the slowest.
const BOARD_SEEDS: &[&[(&str, usize)]] = &[
    &[("-/_/| |/+/| |/| |/+/| |/+/", 1), ("/.", 8160)],
    &[("-/_/| |/+/| |/| |/+/| |/+/", 1), ("|", 4000)],
    &[("-/_/| |/+/| |/| |/+/| |/+/", 3), ("  ", 1), ("X", 4000)],
    &[("-/_/,,/| |/+/| |/| |/+/", 1), (r"|1\t|", 1000)],
    &[("-/_/+/ | /+/ | / | /+/ |", 1), (r".\t", 2000), ("| ", 1)],
    &[
        (r"\u00a0", 449),
        (r"\t./─", 4),
        ("\u{3000}", 1122),
        (r",\r\nO|\r\n", 3),
        ("-/_/| |/+/| |/| |/+/| |/+/", 7),
        ("|", 1862),
    ],
];

pub const READERS: [Reader; 18] = [
    Reader {
        name: "a body's syntax",
        template: "POST /v1/games\n\n§",
        words: "{¦}¦[¦]¦\"¦\\¦:¦,¦0¦a¦ ¦\n¦\u{a0}¦“¦'¦%2¦=¦{\"a\":¦\u{feff}",
        seeds: &[
            &[("{\"a\":[\u{a0}", 1), ("0,", 8000), ("]", 1)],
            &[("{\u{a0}", 1), ("\n", 16_000)],
        ],
    },
    Reader {
        name: "fields",
        template: "POST /v1/games\n\n{§\"\":0}",
        words: r#""":0,¦"rows":3,¦"¦":0,¦_¦-¦first_move_seconds¦R¦\u0061¦\ud83d"#,
        seeds: &[
            &[
                (r#""":0,"#, 1558),
                ("\"", 1),
                ("_", 8192),
                (r#"first_move_seconds":0,"#, 1),
                (r#""":0,"#, 66),
            ],
            &[(r#""":0,"#, 60), ("\"", 1), ("_", 16_000), (r#"first_move_seconds":0,"#, 1)],
        ],
    },
    Reader {
        name: "a number",
        template: "POST /v1/games\n\n{\"mode\":\"local\",\"rows\":\"§\"}",
        words: r"0¦4¦9¦.¦e¦-¦+¦ ¦\t¦inf",
        seeds: &[&[("2.4703282292062327208828439643411", 1), ("0", 16_000), ("e-324", 1)]],
    },
    Reader {
        name: "a name",
        template: "POST /v1/games\n\n{\"mode\":\"online\",\"name\":\"§\"}",
        words: "a¦ ¦\\n¦\u{ad}¦\u{200b}¦\u{2068}¦\u{2069}¦\u{202e}¦\u{2800}¦\\ud83d¦\\ude00¦\\\\",
        seeds: &[&[("\\n", 1), ("\u{ad}", 8000), ("a", 1)]],
    },
    Reader {
        name: "a board as text",
        template: "POST /v1/games\n\n{\"mode\":\"local\",\"board\":\"§\"}",
        words: BOARD_WORDS,
        seeds: BOARD_SEEDS,
    },
    Reader {
        name: "two boards as text",
        template: "POST /v1/analysis\n\n\
                   {\"first\":\"X\",\"turn\":\"X\",\"board\":\"§\",\"previous\":\"§\"}",
        words: BOARD_WORDS,
        seeds: BOARD_SEEDS,
    },
    Reader {
        name: "a board as an array",
        template: "POST /v1/games\n\n{\"mode\":\"local\",\"board\":[§]}",
        words: r#"[¦]¦[],¦0,¦0¦null,¦"X",¦"",¦"--",¦"| |",¦"¦",¦|¦.¦ ¦\t¦{},"#,
        seeds: &[
            &[("[],", 5400), ("[]", 1)],
            &[("[", 8000), ("]", 8000)],
            &[("[", 1), ("0,", 8000), ("0]", 1)],
        ],
    },
    Reader {
        name: "moves as an array",
        template: "POST /v1/games\n\n{\"mode\":\"local\",\"rows\":15,\"moves\":[§0]}",
        words: r#"0,¦"h8",¦{"row":1,"col":1},¦{"R_ow":"1","C-ol":1.0},¦{¦},¦"":0,¦"¦":0¦_¦[¦],"#,
        seeds: &[
            &[
                ("{", 1),
                (r#""":0,"#, 1550),
                ("\"", 1),
                ("_", 8192),
                (r#"col":0,"#, 1),
                (r#""":0,"#, 66),
                (r#""":0},"#, 1),
            ],
            &[(
                r#"{"R_ow":"\u0031","C-ol":1.00000000000000011102230246251565404236316680908},"#,
                215,
            )],
        ],
    },
    Reader {
        name: "moves as text",
        template: "POST /v1/games\n\n{\"mode\":\"local\",\"rows\":15,\"moves\":\"§\"}",
        words: r#"h8¦a¦1¦1.¦2)¦ ¦,¦.¦...¦-¦--¦…¦white¦1-0¦*¦[¦ \"¦\"]¦\n¦7,7"#,
        seeds: &[&[("1.a1 ", 512), (",", 13_000)], &[(r#"[ \"\"]"#, 2300)], &[("7,", 8000)]],
    },
    Reader {
        name: "the query of a read",
        template: "GET GAME?§\n\n",
        words: "a¦&¦=¦_¦%¦%01¦%ff¦+¦wait¦1¦W",
        seeds: &[
            &[("a&", 10_900), ("_", 22_000), ("wait&", 1), ("a&", 200)],
            &[("a&", 60), ("%01", 2600)],
        ],
    },
    Reader {
        name: "the query beside a body",
        template: "POST GAME/undo?§\n\n",
        words: "a¦&¦=¦_¦%¦%01¦%ff¦+",
        seeds: &[&[("a&", 20_000)]],
    },
    Reader {
        name: "a path",
        template: "GET /§\n\n",
        words: "/¦v1/games/¦docs/¦a¦%¦%2F¦%61¦%ff¦moves¦.¦metrics",
        seeds: &[&[("v1/games/", 1), ("a", 47_000)], &[("v1/games/", 1), ("a", 1000), ("/a/", 1)]],
    },
    Reader {
        name: "If-Match",
        template: "DELETE GAME\nIf-Match: \"0\",§\n\n",
        words: "\"¦,¦0,¦ ¦W/¦9¦-¦.¦e¦gzip¦5f1c09aa",
        seeds: &[&[("0,", 23_000)], &[("0.0,", 500)]],
    },
    Reader {
        name: "Accept",
        template: "GET GAME\nIf-None-Match: *\nAccept: §\n\n",
        words: "a/b¦text/plain¦*/*¦,¦;¦a=b¦;q=0.5¦\"¦ ¦A",
        seeds: &[&[("a/b,", 11_000)], &[("a/b,", 500), ("text/plain", 1)]],
    },
    Reader {
        name: "X-Forwarded-For",
        template: "GET GAME\nX-Forwarded-For: §\n\n",
        words: "127.0.0.1¦::ffff:127.0.0.1¦[¦]¦:¦1¦,¦ ",
        seeds: &[&[(",", 47_000)], &[("127.0.0.1,", 200)]],
    },
    Reader {
        name: "a preflight",
        template: "OPTIONS GAME\nOrigin: https://a.example\nAccess-Control-Request-Method: POST\n\
                   Access-Control-Request-Headers: §\n\n",
        words: "a¦,¦ ¦if-match¦é",
        seeds: &[&[("a,", 23_000)], &[("a,", 1000)]],
    },
    Reader {
        name: "a token and a request's id",
        template: "POST GAME/join\nAuthorization: Bearer §\nX-Request-Id: §\n\n",
        words: "a¦ ¦\t¦-¦é",
        seeds: &[&[(" ", 23_000), ("a", 32)]],
    },
    Reader {
        name: "other headers",
        template: "GET GAME\nA: §\n\n",
        words: "a¦,¦ ¦\r\nA: ¦\r\nB¦: ¦\r\nConnection: ¦\r\nExpect: ¦\r\nOrigin: ¦\r\nCookie: ",
        seeds: &[
            &[("\r\nConnection: ", 1), (",", 47_000)],
            &[("\r\nExpect: ", 1), (",", 47_000)],
            &[("\r\nA: a", 90)],
        ],
    },
];

impl Reader {
    pub fn seeds(&self) -> impl Iterator<Item = Input> {
        let owned = |&(text, count): &(&str, usize)| (text.to_owned(), count);
        self.seeds.iter().map(move |runs| Input(runs.iter().map(owned).collect()))
    }

    /// The whole request. `None` if its body or its head would be over the limit for all of them.
    pub fn request(&self, input: &Input, game: &str) -> Option<String> {
        let text: String = input.0.iter().map(|(text, count)| text.repeat(*count)).collect();
        let (head, body) = self.template.split_once("\n\n").unwrap();
        let body = body.replace('§', &text);
        let (target, headers) = head.split_at(head.find('\n').unwrap_or(head.len()));
        let head =
            format!("{target} HTTP/1.1{headers}\nHost: a\nContent-Length: {}\n\n", body.len());
        let head = head.replace('\n', "\r\n").replace("GAME", game).replace('§', &text);
        (head.len() <= 48 << 10 && body.len() <= 16 << 10).then(|| head + &body)
    }

    /// An input that differs from this one in one run.
    pub fn mutate(&self, Input(runs): &Input, dice: &mut Dice) -> Input {
        let mut runs = runs.clone();
        let place = dice.random_range(0..runs.len());
        match dice.random_range(0..8) {
            0 if runs.len() > 1 => drop(runs.remove(place)),
            0..=2 => runs.insert(dice.random_range(0..=runs.len()), self.random_run(dice)),
            3 => runs[place].0 = self.random_text(1..=4, dice),
            4 => runs[place].0 += &self.random_text(1..=1, dice),
            _ => runs[place].1 = (runs[place].1 * dice.random_range(50..=200)).div_ceil(100),
        }
        Input(runs)
    }

    pub fn random(&self, dice: &mut Dice) -> Input {
        Input((0..dice.random_range(1..=6)).map(|_| self.random_run(dice)).collect())
    }

    /// Mostly once or a few times, since a reader goes deepest into what is nearly right.
    fn random_run(&self, dice: &mut Dice) -> (String, usize) {
        let most = *[1, 1, 1, 4, 16, 200, 4000].choose(dice).unwrap();
        (self.random_text(1..=6, dice), dice.random_range(1..=most))
    }

    fn random_text(&self, length: RangeInclusive<usize>, dice: &mut Dice) -> String {
        let words: Vec<&str> = self.words.split('¦').collect();
        (0..dice.random_range(length)).map(|_| *words.choose(dice).unwrap()).collect()
    }
}

impl Input {
    /// With each run half as long.
    pub fn halved(&self) -> Self {
        Self(self.0.iter().map(|(text, count)| (text.clone(), count.div_ceil(2))).collect())
    }
}

/// As a seed is written.
impl fmt::Display for Input {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "&{:?}", self.0)
    }
}
