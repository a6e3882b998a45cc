// The twin of sample.rs and cpu.rs. A workgroup samples a document, and invocation n weighs topics
// n, n + WORKGROUP and so on. The constants that aren't declared here are put before this text.

const STRIDE = (TOPICS + BLOCK - 1u) / BLOCK * BLOCK;

struct Batch {
    first_document: u32,
    end_document: u32,
    key: u32,
    // Where each table of logarithms starts.
    @align(16) word: u32,
    word_without_one: u32,
    document: u32,
    topic: u32,
}

@group(0) @binding(0) var<uniform> batch: Batch;
@group(0) @binding(1) var<storage> words: array<u32>;
@group(0) @binding(2) var<storage> bounds: array<u32>;
@group(0) @binding(3) var<storage, read_write> assigned: array<u32>;
@group(0) @binding(4) var<storage, read_write> drawn: array<u32>;
@group(0) @binding(5) var<storage> frozen_counts: array<u32>;
@group(0) @binding(6) var<storage> frozen_totals: array<u32>;
// The quantiles of the noise, and then the logarithms.
@group(0) @binding(7) var<storage> tables: array<i32>;
@group(0) @binding(8) var<storage, read_write> counts: array<atomic<u32>>;
@group(0) @binding(9) var<storage, read_write> totals: array<atomic<u32>>;

var<workgroup> in_document: array<atomic<u32>, TOPICS>;
// Three take turns, so that one can be cleared with no second barrier.
var<workgroup> best: array<atomic<u32>, 3>;

fn grade(count: u32) -> u32 {
    let shift = firstLeadingBit((count / GRADES_IN_AN_OCTAVE) | 1u);
    return shift * GRADES_IN_AN_OCTAVE + (count >> shift);
}

fn scramble(value: u32) -> u32 {
    var bits = (value ^ (value >> 16u)) * 0x85EBCA6Bu;
    bits = (bits ^ (bits >> 13u)) * 0xC2B2AE35u;
    return bits ^ (bits >> 16u);
}

fn noise(token: u32, topic: u32) -> i32 {
    let start = (token * 0x9E3779B9u) >> (32u - START_BITS);
    return tables[scramble(batch.key ^ scramble(start + topic)) % QUANTILES];
}

fn score(token: u32, topic: u32, is_own: bool) -> i32 {
    var word = tables[batch.word + grade(frozen_counts[words[token] * TOPICS + topic])];
    if is_own {
        word += tables[batch.word_without_one + u32(word)];
    }
    let document = tables[batch.document + grade(atomicLoad(&in_document[topic])) * STRIDE + topic];
    let size = tables[batch.topic + grade(frozen_totals[topic] - u32(is_own))];
    return word + document + size + noise(token, topic);
}

// The highest has the highest score, and of equals the first lane and then the first block.
fn ranked(score: i32, topic: u32) -> u32 {
    return (u32(score + 32768) << 16u) | (0xFFFFu - (((topic % BLOCK) << 8u) | (topic / BLOCK)));
}

fn topic_of(rank: u32) -> u32 {
    let order = 0xFFFFu - (rank & 0xFFFFu);
    return (order & 0xFFu) * BLOCK + (order >> 8u);
}

@compute @workgroup_size(WORKGROUP)
fn sample(
    @builtin(workgroup_id) group: vec3u,
    @builtin(num_workgroups) groups: vec3u,
    @builtin(local_invocation_index) lane: u32,
) {
    let document = batch.first_document + group.y * groups.x + group.x;
    if document >= batch.end_document {
        return;
    }
    let start = bounds[document];
    let end = bounds[document + 1u];
    for (var token = start + lane; token < end; token += WORKGROUP) {
        if assigned[token] != UNASSIGNED {
            atomicAdd(&in_document[assigned[token]], 1u);
        }
    }
    workgroupBarrier();

    // From here on, only a topic's own invocation touches its count.
    for (var token = start; token < end; token++) {
        let old = assigned[token];
        if old != UNASSIGNED && old % WORKGROUP == lane {
            atomicSub(&in_document[old], 1u);
        }
        var highest = 0u;
        for (var topic = lane; topic < TOPICS; topic += WORKGROUP) {
            highest = max(highest, ranked(score(token, topic, topic == old), topic));
        }
        if lane < TOPICS {
            atomicMax(&best[token % 3u], highest);
        }
        if lane == 0u {
            atomicStore(&best[(token + 1u) % 3u], 0u);
        }
        workgroupBarrier();
        let topic = topic_of(atomicLoad(&best[token % 3u]));
        if topic % WORKGROUP == lane {
            atomicAdd(&in_document[topic], 1u);
            drawn[token] = topic;
        }
    }
}

@compute @workgroup_size(WORKGROUP)
fn apply(grid: Grid) {
    let token = bounds[batch.first_document] + invocation(grid);
    if token >= bounds[batch.end_document] {
        return;
    }
    let old = assigned[token];
    let topic = drawn[token];
    if old == topic {
        return;
    }
    let row = words[token] * TOPICS;
    if old != UNASSIGNED {
        atomicSub(&counts[row + old], 1u);
        atomicSub(&totals[old], 1u);
    }
    atomicAdd(&counts[row + topic], 1u);
    atomicAdd(&totals[topic], 1u);
    assigned[token] = topic;
}
