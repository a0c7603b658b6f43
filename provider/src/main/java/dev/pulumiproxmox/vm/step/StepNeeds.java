package dev.pulumiproxmox.vm.step;

import dev.pulumiproxmox.pve.VolumeId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What the steps of a plan need of the token and of the cluster. Steps add to it, and the preflight reads it. */
public final class StepNeeds {
    private final Set<String> vmPrivileges = new LinkedHashSet<>();
    private final Set<String> diskStorages = new LinkedHashSet<>();
    private final Set<VolumeId> uploads = new LinkedHashSet<>();
    private final Set<String> changedPools = new LinkedHashSet<>();
    private final Set<String> joinedPools = new LinkedHashSet<>();
    private final Set<String> writtenKeys = new LinkedHashSet<>();
    private final List<Write> writes = new ArrayList<>();
    private boolean runsScript;

    private StepNeeds() {}

    public static StepNeeds of(List<Step> steps) {
        StepNeeds needs = new StepNeeds();
        steps.forEach(step -> step.needs(needs));
        return needs;
    }

    void privilege(String onVm) {
        vmPrivileges.add(onVm);
    }

    void diskSpace(String storage) {
        vmPrivileges.add("VM.Config.Disk");
        diskStorages.add(storage);
    }

    void upload(VolumeId file) {
        uploads.add(file);
    }

    void leavePool(String pool) {
        changedPools.add(pool);
    }

    void joinPool(String pool) {
        changedPools.add(pool);
        joinedPools.add(pool);
    }

    /** The privileges of the write's keys, and the files and bridges that their values name. */
    void write(Write write) {
        writes.add(write);
        writtenKeys.addAll(write.sets().keySet());
    }

    /** The file that the drive holds at the end of the plan. */
    void mediumOf(String slot) {
        writtenKeys.add(slot);
    }

    void scriptInGuest() {
        runsScript = true;
    }

    public Set<String> vmPrivileges() {
        return Collections.unmodifiableSet(vmPrivileges);
    }

    /** The storages that an existing disk moves to or grows on. */
    public Set<String> diskStorages() {
        return Collections.unmodifiableSet(diskStorages);
    }

    public Set<VolumeId> uploads() {
        return Collections.unmodifiableSet(uploads);
    }

    /** The pools that the VM joins or leaves. */
    public Set<String> changedPools() {
        return Collections.unmodifiableSet(changedPools);
    }

    public Set<String> joinedPools() {
        return Collections.unmodifiableSet(joinedPools);
    }

    public List<Write> writes() {
        return Collections.unmodifiableList(writes);
    }

    public boolean isWritten(String key) {
        return writtenKeys.contains(key);
    }

    /** Whether the guest agent is asked to run a script. */
    public boolean runsScript() {
        return runsScript;
    }
}
