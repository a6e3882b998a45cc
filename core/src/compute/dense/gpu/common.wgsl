// Put before every dense kernel, after THREADS.

struct View {
    offset: u32,
    rows: u32,
    columns: u32,
    row_step: u32,
    column_step: u32,
    group_step: u32,
}

fn at(view: View, row: u32, column: u32) -> u32 {
    return view.offset + row * view.row_step + column * view.column_step;
}

// Apart from the invocation's own number, so that control flow which depends on it is uniform.
struct Workgroup {
    @builtin(workgroup_id) position: vec3u,
    @builtin(num_workgroups) count: vec3u,
}

fn number_of(workgroup: Workgroup) -> u32 {
    return workgroup.position.y * workgroup.count.x + workgroup.position.x;
}

fn byte_of(word: u32, index: u32) -> u32 {
    return extractBits(word, index % 4u * 8u, 8u);
}

// Within the range of the CPU's, 40 factors of 2 each way.
fn bounded_exp(x: f32) -> f32 {
    return exp2(clamp(x * 1.442695041, -40.0, 40.0));
}

fn sigmoid(x: f32) -> f32 {
    return 1.0 / (1.0 + bounded_exp(-x));
}

// The built-in tanh overflows on some devices.
fn bounded_tanh(x: f32) -> f32 {
    return 2.0 * sigmoid(2.0 * x) - 1.0;
}

var<workgroup> partial: array<f32, THREADS>;

// The sum or the highest of a value from each invocation of the workgroup.
fn combined(local: u32, value: f32, is_sum: bool) -> f32 {
    workgroupBarrier();
    partial[local] = value;
    workgroupBarrier();
    if local < 16u {
        var result = value;
        for (var other = local + 16u; other < THREADS; other += 16u) {
            result = select(max(result, partial[other]), result + partial[other], is_sum);
        }
        partial[local] = result;
    }
    workgroupBarrier();
    var result = partial[0];
    for (var other = 1u; other < 16u; other++) {
        result = select(max(result, partial[other]), result + partial[other], is_sum);
    }
    return result;
}

fn sum_of(local: u32, value: f32) -> f32 {
    return combined(local, value, true);
}

fn highest_of(local: u32, value: f32) -> f32 {
    return combined(local, value, false);
}
