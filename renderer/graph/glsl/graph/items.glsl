// Numbering for a dispatch over a list, which continues along y when it has too many workgroups for x.

#ifndef GRAPH_ITEMS
#define GRAPH_ITEMS

uint item_index(uint workgroup_size) {
    return (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) * workgroup_size + gl_LocalInvocationIndex;
}

#endif
