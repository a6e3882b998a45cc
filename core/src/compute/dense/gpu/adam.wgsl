// The twin of `cpu/adam.rs`, for one weight, in up to THREADS workgroups.

struct Arguments {
    weight: u32,
    // With the mean's correction in it.
    rate: f32,
    square_correction: f32,
    mean_decay: f32,
    square_decay: f32,
    epsilon: f32,
    clip: f32,
}

@group(0) @binding(0) var<storage> given: Arguments;
@group(0) @binding(1) var<storage, read_write> gradients: array<f32>;
// Each workgroup's part of the squared length of all the gradients.
@group(0) @binding(2) var<storage, read_write> parts: array<f32>;
@group(0) @binding(3) var<storage, read_write> weights: array<f32>;
@group(0) @binding(4) var<storage, read_write> means: array<f32>;
@group(0) @binding(5) var<storage, read_write> squares: array<f32>;

@compute @workgroup_size(THREADS)
fn sum_squares(workgroup: Workgroup, @builtin(local_invocation_index) local: u32) {
    let first = number_of(workgroup) * THREADS;
    var sum = 0.0;
    for (var index = first + local; index < arrayLength(&gradients); index += THREADS * THREADS) {
        sum += gradients[index] * gradients[index];
    }
    sum = sum_of(local, sum);
    if local == 0u {
        parts[given.weight * THREADS + number_of(workgroup)] = sum;
    }
}

@compute @workgroup_size(THREADS)
fn apply(workgroup: Workgroup, @builtin(local_invocation_index) local: u32) {
    let first = number_of(workgroup) * THREADS;
    var sum = 0.0;
    for (var part = local; part < arrayLength(&parts); part += THREADS) {
        sum += parts[part];
    }
    let clipping = min(given.clip / (sqrt(sum_of(local, sum)) + 1e-6), 1.0);
    for (var index = first + local; index < arrayLength(&gradients); index += THREADS * THREADS) {
        let gradient = gradients[index] * clipping;
        let mean = mix(gradient, means[index], given.mean_decay);
        let square = mix(gradient * gradient, squares[index], given.square_decay);
        weights[index] -= given.rate * mean / (sqrt(square * given.square_correction) + given.epsilon);
        means[index] = mean;
        squares[index] = square;
        gradients[index] = 0.0;
    }
}
