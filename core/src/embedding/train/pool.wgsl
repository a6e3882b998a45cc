// Bags on a GPU; pool.rs is its twin, and it follows update.wgsl in one module.
//
// `pool` gives each bag a row before `score`. `share_loads` and `spread` then pass what that row
// has gathered on to the bag's members, before `apply`.

struct Member {
    row: u32,
    share: f32,
}

@group(0) @binding(9) var<storage> bag_ends: array<u32>;
@group(0) @binding(10) var<storage> members: array<Member>;

fn bag_start(bag: u32) -> u32 {
    if bag == 0u {
        return 0u;
    }
    return bag_ends[bag - 1u];
}

// One invocation for each quad of each bag.
@compute @workgroup_size(WORKGROUP)
fn pool(grid: Grid) {
    let bag = invocation(grid) / shard.quads;
    let quad = invocation(grid) % shard.quads;
    if bag >= batch.bags {
        return;
    }
    var mean = vec4f();
    for (var index = bag_start(bag); index < bag_ends[bag]; index++) {
        mean += members[index].share * new_weights[members[index].row * shard.quads + quad];
    }
    new_weights[(batch.first_input + bag) * shard.quads + quad] = mean;
}

// One invocation for each bag. Its members move together, so each bears the whole load.
@compute @workgroup_size(WORKGROUP)
fn share_loads(grid: Grid) {
    let bag = invocation(grid);
    if bag >= batch.bags {
        return;
    }
    let load = atomicLoad(&tally.loads[batch.first_input + bag]);
    for (var index = bag_start(bag); index < bag_ends[bag] && load > 0u; index++) {
        if atomicAdd(&tally.loads[members[index].row], load) == 0u {
            touched[atomicAdd(&tally.touched_rows, 1u)] = members[index].row;
        }
    }
}

// One invocation for each quad of each bag. It leaves the bag's row without a change.
@compute @workgroup_size(WORKGROUP)
fn spread(grid: Grid) {
    let bag = invocation(grid) / shard.quads;
    let quad = invocation(grid) % shard.quads;
    let row = batch.first_input + bag;
    if bag >= batch.bags || tallied.loads[row] == 0u {
        return;
    }
    let places = change_places(row, quad);
    var change = vec4f();
    for (var component = 0u; component < 4u; component++) {
        change[component] = f32(atomicExchange(&changes[places[component]], 0));
    }
    change /= damping(row) * FIXED_POINT;
    for (var index = bag_start(bag); index < bag_ends[bag]; index++) {
        add_change(members[index].row, quad, change);
    }
}
