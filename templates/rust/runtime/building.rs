//! Builds a model without overflowing the caller's stack, which would abort the process.

// @helper MAX_BUILDING_STACK
const MAX_BUILDING_STACK: usize = 256 << 10;

// @helper BuildMode
#[derive(Clone, Copy, PartialEq, Eq, Default)]
enum BuildMode {
    /// With no regard for the stack.
    #[default]
    Plain,
    /// Until the stack has grown too far from this position.
    Within(usize),
    OutOfStack,
    /// On a large stack, to list the model's parts.
    Planning,
    /// One part at a time, each from the parts within it.
    FromParts,
}

// @helper BuiltPart
type BuiltPart = Box<dyn std::any::Any>;

// @helper PartReader
type PartReader = Box<dyn Fn(JsonNode) -> Option<BuiltPart> + Send>;

// @helper Building
/// The state of one attempt to build a model.
#[derive(Default)]
struct Building {
    mode: Cell<BuildMode>,
    /// The index and the reader of each part, before those of the parts within it.
    plan: RefCell<Vec<(usize, PartReader)>>,
    /// Whether the next reader to start is that of the part itself.
    is_entering: Cell<bool>,
    reserved: Cell<u64>,
    /// The faults of integer width, which come before those of invariants.
    wide: RefCell<Findings>,
    broken: RefCell<Findings>,
}

// @helper stack_position
#[inline]
fn stack_position() -> usize {
    let marker = 0_u8;
    std::ptr::addr_of!(marker) as usize
}

// @helper with_parts
/// The parts that wait for what holds them. They are not on the tape, which other threads borrow.
fn with_parts<T>(work: impl FnOnce(&mut Vec<BuiltPart>) -> T) -> T {
    std::thread_local! {
        static PARTS: RefCell<Vec<BuiltPart>> = const { RefCell::new(Vec::new()) };
    }
    PARTS.with(|parts| work(&mut parts.borrow_mut()))
}

// @helper on_large_stack
/// Where there are no threads, the work is done on this one.
fn on_large_stack(work: &mut (dyn FnMut() + Send)) {
    let was_done = std::thread::scope(|scope| {
        let builder = std::thread::Builder::new().stack_size(256 << 20);
        builder.spawn_scoped(scope, &mut *work).is_ok()
    });
    if !was_done {
        work();
    }
}

// @helper start_building
#[inline]
fn start_building(tape: &mut JsonTape, mode: BuildMode) {
    tape.building = Building::default();
    tape.building.mode.set(mode);
}

// @helper build_model
/// The model of a document that has passed its checks, unless that takes too much memory.
fn build_model<T>(tape: &mut JsonTape, read: fn(JsonNode) -> Option<T>) -> Option<T> {
    start_building(tape, BuildMode::Within(stack_position()));
    let model = read(tape.root());
    if tape.building.mode.get() != BuildMode::OutOfStack {
        // A reader that gave up may have left its member absent.
        return model.filter(|_| !tape.is_out_of_room());
    }
    drop(model);
    // No model may leave a thread: for many linked types the compiler gives up on proving `Send`.
    // So a large stack only lists the parts, and they are built here from the inside out.
    start_building(tape, BuildMode::Planning);
    let planned = &mut *tape;
    on_large_stack(&mut move || drop(read(planned.root())));
    let model = build_parts(tape).and_then(|()| read(tape.root()));
    with_parts(std::mem::take);
    model.filter(|_| !tape.is_out_of_room())
}

// @helper build_parts
/// Leaves the outermost parts waiting, with the first on top.
fn build_parts(tape: &mut JsonTape) -> Option<()> {
    if tape.is_out_of_room() {
        return None;
    }
    let plan = tape.building.plan.take();
    start_building(tape, BuildMode::FromParts);
    for (at, read) in plan.into_iter().rev() {
        tape.building.is_entering.set(true);
        let part = read(JsonNode { tape, at })?;
        with_parts(|parts| parts.push(part));
    }
    Some(())
}
