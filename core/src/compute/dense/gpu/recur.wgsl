// The twin of `cpu/recur.rs`. Sequences don't meet, so a workgroup takes one through all its steps,
// with an invocation for each unit.

const MOST_UNITS = 1024u;

struct Arguments {
    // A row for each unit going forward, and for each gate going back.
    weights: View,
    tape: View,
    outputs: View,
    state: View,
    is_lstm: u32,
    is_reversed: u32,
    lengths: array<u32>,
}

@group(0) @binding(0) var<storage> given: Arguments;
@group(0) @binding(1) var<storage> weights: array<f32>;
@group(0) @binding(2) var<storage, read_write> tape: array<f32>;
@group(0) @binding(3) var<storage, read_write> outputs: array<f32>;
@group(0) @binding(4) var<storage, read_write> state: array<f32>;

// What the weights multiply: the state, or the gradients of its shares of the gates.
var<workgroup> factors: array<f32, 4u * MOST_UNITS>;

// Where one unit's values lie at one step.
struct Places {
    gates: vec4u,
    inner: u32,
    before: u32,
    output: u32,
    state: u32,
    memory: u32,
}

// A GRU's fourth gate is its inner value.
fn places(sequence: u32, time: u32, unit: u32) -> Places {
    let units = given.state.columns;
    let row = sequence * (given.tape.rows / given.state.rows) + time;
    let gates = at(given.tape, row, unit) + vec4u(0u, 1u, 2u, 3u) * units;
    let inner = gates.w + given.is_lstm * units;
    let own = at(given.state, sequence, unit);
    return Places(gates, inner, inner + units, at(given.outputs, row, unit), own, own + given.state.row_step / 2u);
}

fn gates_at(place: Places) -> vec4f {
    return vec4f(tape[place.gates.x], tape[place.gates.y], tape[place.gates.z], tape[place.gates.w]);
}

fn set_gates(place: Places, gates: vec4f) {
    for (var gate = 0u; gate < 4u; gate++) {
        tape[place.gates[gate]] = gates[gate];
    }
}

fn shares_of(unit: u32) -> vec4f {
    let units = given.state.columns;
    let columns = at(given.weights, 0u, unit) + vec4u(0u, 1u, 2u, 2u + given.is_lstm) * units;
    let row_step = given.weights.row_step;
    var shares = vec4f();
    for (var k = 0u; k < units; k++) {
        let index = columns + k * row_step;
        shares += factors[k] * vec4f(weights[index.x], weights[index.y], weights[index.z], weights[index.w]);
    }
    return shares;
}

fn gru(place: Places, shares: vec4f) -> f32 {
    let inputs = gates_at(place);
    let reset = sigmoid(inputs.x + shares.x);
    let update = sigmoid(inputs.y + shares.y);
    let fresh = bounded_tanh(inputs.z + reset * shares.z);
    set_gates(place, vec4f(reset, update, fresh, shares.z));
    return fresh + update * (state[place.state] - fresh);
}

// Returns the gradients of the state's shares.
fn gru_back(place: Places, d_after: f32) -> vec4f {
    let gates = gates_at(place);
    let d_fresh = d_after * (1.0 - gates.y) * (1.0 - gates.z * gates.z);
    let d_update = d_after * (tape[place.before] - gates.z) * gates.y * (1.0 - gates.y);
    let d_reset = d_fresh * gates.w * gates.x * (1.0 - gates.x);
    set_gates(place, vec4f(d_reset, d_update, d_fresh, d_fresh * gates.x));
    state[place.state] = d_after * gates.y;
    return vec4f(d_reset, d_update, d_fresh * gates.x, 0.0);
}

fn lstm(place: Places, shares: vec4f) -> f32 {
    let sums = gates_at(place) + shares;
    let gates = vec4f(sigmoid(sums.x), sigmoid(sums.y), bounded_tanh(sums.z), sigmoid(sums.w));
    let memory = gates.y * state[place.memory] + gates.x * gates.z;
    set_gates(place, gates);
    tape[place.inner] = state[place.memory];
    state[place.memory] = memory;
    return gates.w * bounded_tanh(memory);
}

fn lstm_back(place: Places, d_after: f32) -> vec4f {
    let gates = gates_at(place);
    let earlier = tape[place.inner];
    let shown = bounded_tanh(gates.y * earlier + gates.x * gates.z);
    let d_memory = state[place.memory] + d_after * gates.w * (1.0 - shown * shown);
    var slopes = gates * (1.0 - gates);
    slopes.z = 1.0 - gates.z * gates.z;
    let d_gates = slopes * vec4f(d_memory * vec3f(gates.z, earlier, gates.x), d_after * shown);
    set_gates(place, d_gates);
    state[place.memory] = d_memory * gates.y;
    state[place.state] = 0.0;
    return d_gates;
}

fn clear_padding(sequence: u32, unit: u32) {
    for (var time = given.lengths[sequence]; time < given.tape.rows / given.state.rows; time++) {
        let place = places(sequence, time, unit);
        set_gates(place, vec4f());
        tape[place.inner] = 0.0;
        tape[place.before] = 0.0;
        outputs[place.output] = 0.0;
    }
}

@compute @workgroup_size(THREADS)
fn recur(workgroup: Workgroup, @builtin(local_invocation_index) local: u32) {
    let sequence = number_of(workgroup);
    if sequence >= given.state.rows {
        return;
    }
    let units = given.state.columns;
    let steps = given.lengths[sequence];
    for (var done = 0u; done < steps; done++) {
        let time = select(done, steps - 1u - done, given.is_reversed == 1u);
        for (var unit = local; unit < units; unit += THREADS) {
            factors[unit] = state[at(given.state, sequence, unit)];
        }
        workgroupBarrier();
        for (var unit = local; unit < units; unit += THREADS) {
            let place = places(sequence, time, unit);
            let shares = shares_of(unit);
            var after: f32;
            if given.is_lstm == 1u {
                after = lstm(place, shares);
            } else {
                after = gru(place, shares);
            }
            tape[place.before] = factors[unit];
            state[place.state] = after;
            outputs[place.output] = after;
        }
        workgroupBarrier();
    }
    for (var unit = local; unit < units; unit += THREADS) {
        clear_padding(sequence, unit);
    }
}

@compute @workgroup_size(THREADS)
fn recur_back(workgroup: Workgroup, @builtin(local_invocation_index) local: u32) {
    let sequence = number_of(workgroup);
    if sequence >= given.state.rows {
        return;
    }
    let units = given.state.columns;
    let steps = given.lengths[sequence];
    let matrix = given.weights;
    for (var done = 0u; done < steps; done++) {
        let time = select(steps - 1u - done, done, given.is_reversed == 1u);
        for (var unit = local; unit < units; unit += THREADS) {
            let place = places(sequence, time, unit);
            let d_after = state[place.state] + outputs[place.output];
            var d_shares: vec4f;
            if given.is_lstm == 1u {
                d_shares = lstm_back(place, d_after);
            } else {
                d_shares = gru_back(place, d_after);
            }
            for (var gate = 0u; gate < 4u; gate++) {
                factors[gate * units + unit] = d_shares[gate];
            }
        }
        workgroupBarrier();
        for (var unit = local; unit < units; unit += THREADS) {
            var sum = 0.0;
            for (var gate = 0u; gate < matrix.rows; gate++) {
                sum += factors[gate] * weights[at(matrix, gate, unit)];
            }
            state[at(given.state, sequence, unit)] += sum;
        }
        workgroupBarrier();
    }
}
