// Put before every kernel. Workgroups are laid out in two dimensions, as one holds only 65,535.

struct Grid {
    @builtin(global_invocation_id) position: vec3u,
    @builtin(num_workgroups) workgroups: vec3u,
}

fn invocation(grid: Grid) -> u32 {
    return grid.position.y * grid.workgroups.x * WORKGROUP + grid.position.x;
}
