# This spec has a mistake on purpose.
%global rocm_version 6.1.2
%global gpus gfx90a;gfx942;gfx1201

Name:           mistakes
Version:        1.0
Release:        1%{?dist}
Summary:        An example for ROCm Authoring
License:        MIT
BuildRequires:  cmake hipcc hipfft-devel rocm-hip-devel rocm-runtime-devel

%description
%{summary}.

%build
%cmake -DCMAKE_CXX_COMPILER=hipcc -DGPU_TARGETS="%{gpus}"
%cmake_build
