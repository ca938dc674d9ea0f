use std::{
    io::{Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

const ONE_WAY: Duration = Duration::from_micros(1500);

/// A port that leads to `port`, as if that were 3 ms away.
pub fn distant(port: u16) -> u16 {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let own = listener.local_addr().unwrap().port();
    thread::spawn(move || {
        for near in listener.incoming().map_while(Result::ok) {
            if let Ok(far) = TcpStream::connect(("127.0.0.1", port)) {
                relay(near.try_clone().unwrap(), far.try_clone().unwrap());
                relay(far, near);
            }
        }
    });
    own
}

fn relay(mut from: TcpStream, mut to: TcpStream) {
    _ = to.set_nodelay(true);
    let (sender, under_way) = mpsc::channel();
    thread::spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(count @ 1..) = from.read(&mut buffer) {
            _ = sender.send((Instant::now() + ONE_WAY, buffer[..count].to_vec()));
        }
    });
    thread::spawn(move || {
        for (arrival, bytes) in under_way {
            thread::sleep(arrival.saturating_duration_since(Instant::now()));
            _ = to.write_all(&bytes);
        }
        _ = to.shutdown(Shutdown::Both);
    });
}
