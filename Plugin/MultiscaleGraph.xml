<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="MultiscaleGraph" class="vtkMultiscaleGraph" label="Multiscale Graph">
      <Documentation short_help="Learn what flows where, and how fast."
                     long_help="Learn what flows where, and how fast, from time series at many sites.">
        Learns a local graph between sites and a global graph between regions of sites, called
        components. Apply it to the Station Series Reader, to the Tracer Simulator, or to any data
        set whose points are sites and whose point array varies in time.

        Each line runs from its Source to its Target. Its Gain is how much of the source's signal
        arrives, Delay and Spread are the mean and the standard deviation of the travel time, Score
        is the strength of the evidence, and Confidence is the share of bootstrap replicates that
        have the edge. Sites have a Component, a Membership and a Velocity. The Summary lists every
        setting that was chosen. Apply Graph Impulse Response to either graph to see where a spill
        goes.

        The model extends F. Janoos, H. Denli and N. Subrahmanya, "Multi-scale Graphical Models for
        Spatio-Temporal Processes", NIPS 2014.
      </Documentation>

      <InputProperty name="Input" command="SetInputConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <InputArrayDomain name="points" attribute_type="point"/>
        <InputArrayDomain name="scalars" attribute_type="point" number_of_components="1"
                          optional="1"/>
        <Documentation>The sites, with a point array that varies in time.</Documentation>
      </InputProperty>

      <!-- Without a default, pvpython takes an array of the active source, even if the input is
           another. -->
      <StringVectorProperty name="Signal" command="SetInputArrayToProcess"
                            number_of_elements="5" element_types="0 0 0 0 2"
                            default_values=";;;0;" default_values_delimiter=";">
        <ArrayListDomain name="array_list" attribute_type="Scalars" input_domain_name="points"
                         data_type="VTK_DATA_ARRAY">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Documentation>
          The point array that was measured, such as a concentration or a water level.
        </Documentation>
      </StringVectorProperty>
      <IntVectorProperty name="SignalComponent" command="SetSignalComponent"
                         number_of_elements="1" default_values="-1" panel_visibility="advanced">
        <IntRangeDomain name="range" min="-1"/>
        <Documentation>
          Which component of a vector is the signal, counted from 0. -1 takes the magnitude.
        </Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="Method" command="SetMethod"
                         number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Transport"/>
          <Entry value="1" text="Convection-Diffusion Penalty"/>
          <Entry value="2" text="Group LASSO"/>
          <Entry value="3" text="Flat VAR"/>
        </EnumerationDomain>
        <Documentation>
          Transport fits a travel-time curve to each edge, and is the one to use. The other three
          are those of Janoos, Denli and Subrahmanya (2014): their own method, the same with a plain
          group penalty, and a model of sites alone, which has no global graph.
        </Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="Network" command="SetNetwork"
                         number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="General"/>
          <Entry value="1" text="River"/>
        </EnumerationDomain>
        <Documentation>
          Choose River for gauges on rivers: each site then drains to at most one other, and no path
          returns to its start. General suits aquifers and all else.
        </Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="NumberOfComponents" command="SetNumberOfComponents"
                         number_of_elements="1" default_values="0">
        <IntRangeDomain name="range" min="0"/>
        <Documentation>
          Into how many regions the sites are grouped for the global graph. Zero chooses it.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="Method" values="0 1 2"/>
        </Hints>
      </IntVectorProperty>
      <IntVectorProperty name="GlobalLags" command="SetGlobalLags"
                         number_of_elements="1" default_values="0" panel_visibility="advanced">
        <IntRangeDomain name="range" min="0"/>
        <Documentation>
          The longest lag between components, in time steps. Zero chooses it.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="Method" values="0 1 2"/>
        </Hints>
      </IntVectorProperty>
      <IntVectorProperty name="LocalLags" command="SetLocalLags"
                         number_of_elements="1" default_values="0" panel_visibility="advanced">
        <IntRangeDomain name="range" min="0"/>
        <Documentation>
          The longest lag between sites, in time steps. Zero chooses it.
        </Documentation>
      </IntVectorProperty>
      <PropertyGroup label="Model">
        <Property name="Signal"/>
        <Property name="SignalComponent"/>
        <Property name="Method"/>
        <Property name="Network"/>
        <Property name="NumberOfComponents"/>
        <Property name="GlobalLags"/>
        <Property name="LocalLags"/>
      </PropertyGroup>

      <DoubleVectorProperty name="TimeStep" command="SetTimeStep"
                            number_of_elements="1" default_values="0" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          The step of the grid on which the signal is fitted, in the input's time unit. Zero takes
          the input's usual step.
        </Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="TimeWindow" command="SetTimeWindow"
                            number_of_elements="2" default_values="0 0" panel_visibility="advanced">
        <Documentation>
          The first and the last time to fit, in the input's time unit. Two zeros take the whole
          record.
        </Documentation>
      </DoubleVectorProperty>
      <IntVectorProperty name="LogTransform" command="SetLogTransform"
                         number_of_elements="1" default_values="0" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>
          Fit the logarithm of the signal, which suits values that span orders of magnitude. Gains
          and responses then refer to the logarithm.
        </Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="Period" command="SetPeriod"
                            number_of_elements="1" default_values="0" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          The length of a cycle to remove from every site, such as a day or a year, in the input's
          time unit. Zero removes none.
        </Documentation>
      </DoubleVectorProperty>
      <IntVectorProperty name="RemoveSpikes" command="SetRemoveSpikes"
                         number_of_elements="1" default_values="1" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>
          Replace a lone outlier by the mean of its neighbours if it neither decays nor shows at a
          nearby site. The Transport method also leaves out jumps, outages and faults of several
          steps, and names them in the summary.
        </Documentation>
      </IntVectorProperty>
      <PropertyGroup label="Time Series">
        <Property name="TimeStep"/>
        <Property name="TimeWindow"/>
        <Property name="LogTransform"/>
        <Property name="Period"/>
        <Property name="RemoveSpikes"/>
      </PropertyGroup>

      <StringVectorProperty name="Head" command="SetHeadArray"
                            number_of_elements="1" default_values="None">
        <ArrayListDomain name="array_list" input_domain_name="scalars" none_string="None">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Documentation>
          A point array of hydraulic head or of elevation. If one is given, no edge runs uphill.
        </Documentation>
      </StringVectorProperty>
      <StringVectorProperty name="InjectionLog" command="SetInjectionLog"
                            number_of_elements="1" default_values="">
        <FileListDomain name="files"/>
        <Documentation>
          An optional table of known releases of tracer, with the columns site, time and mass.
          It may add duration, and x, y, z or longitude, latitude.
        </Documentation>
        <Hints>
          <FileChooser extensions="csv tsv txt xlsx" file_description="Injection logs"/>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="Method" values="0"/>
        </Hints>
      </StringVectorProperty>
      <StringVectorProperty name="SourceSites" command="AddSourceSite"
                            clean_command="ClearSourceSites" repeat_command="1"
                            number_of_elements_per_command="1" panel_visibility="advanced">
        <Documentation>
          The names of sites whose series are inputs, such as injectors or a pumped well. Nothing
          flows into them, and their edges lead straight to the sites that they feed.
        </Documentation>
        <Hints>
          <ShowLabel/>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="Method" values="0"/>
        </Hints>
      </StringVectorProperty>
      <StringVectorProperty name="ForbiddenEdges" command="AddForbiddenEnd"
                            si_class="vtkSINamePairsProperty"
                            clean_command="ClearForbiddenEdges" repeat_command="1"
                            number_of_elements_per_command="2" panel_visibility="advanced">
        <Documentation>
          Edges that cannot exist, each as the names of its source and its target.
        </Documentation>
        <Hints>
          <ShowLabel/>
          <ShowComponentLabels>
            <ComponentLabel component="0" label="Source"/>
            <ComponentLabel component="1" label="Target"/>
          </ShowComponentLabels>
        </Hints>
      </StringVectorProperty>
      <StringVectorProperty name="RequiredEdges" command="AddRequiredEnd"
                            si_class="vtkSINamePairsProperty"
                            clean_command="ClearRequiredEdges" repeat_command="1"
                            number_of_elements_per_command="2" panel_visibility="advanced">
        <Documentation>
          Edges that are known to exist, each as the names of its source and its target.
        </Documentation>
        <Hints>
          <ShowLabel/>
          <ShowComponentLabels>
            <ComponentLabel component="0" label="Source"/>
            <ComponentLabel component="1" label="Target"/>
          </ShowComponentLabels>
        </Hints>
      </StringVectorProperty>
      <StringVectorProperty name="ForcingSeries" command="AddForcingSeries"
                            clean_command="ClearForcingSeries" repeat_command="1"
                            number_of_elements_per_command="1" panel_visibility="advanced">
        <Documentation>
          The names of series that drive all sites, such as rain or pumping: further columns of the
          series table, or sites.
        </Documentation>
        <Hints>
          <ShowLabel/>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="Method" values="0"/>
        </Hints>
      </StringVectorProperty>
      <PropertyGroup label="What You Know">
        <Property name="Head"/>
        <Property name="InjectionLog"/>
        <Property name="SourceSites"/>
        <Property name="ForbiddenEdges"/>
        <Property name="RequiredEdges"/>
        <Property name="ForcingSeries"/>
      </PropertyGroup>

      <IntVectorProperty name="TracerTest" command="SetTracerTest"
                         number_of_elements="1" default_values="0" panel_visibility="advanced">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Automatic"/>
          <Entry value="1" text="No"/>
          <Entry value="2" text="Yes"/>
        </EnumerationDomain>
        <Documentation>
          Whether tracer enters at a few places only, as in a tracer test or a plume, while the other
          sites watch. No takes every site to have an input of its own.
        </Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="CommonDrivers" command="SetCommonDrivers"
                         number_of_elements="1" default_values="-1" panel_visibility="advanced">
        <IntRangeDomain name="range" min="-1"/>
        <Documentation>
          How many strong unmeasured causes, such as rain, act on all sites at once. -1 counts them.
        </Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="SlowDrivers" command="SetSlowDrivers"
                         number_of_elements="1" default_values="-1" panel_visibility="advanced">
        <IntRangeDomain name="range" min="-1"/>
        <Documentation>
          How many weak causes that last tens of steps, such as changes of pressure, act on all
          sites at once. -1 counts them.
        </Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="Differencing" command="SetDifferencing"
                         number_of_elements="1" default_values="0" panel_visibility="advanced">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Automatic"/>
          <Entry value="1" text="No"/>
          <Entry value="2" text="Yes"/>
        </EnumerationDomain>
        <Documentation>
          Fit the changes from step to step, which suits records that wander.
        </Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="SameStepTravel" command="SetSameStepTravel"
                         number_of_elements="1" default_values="0" panel_visibility="advanced">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Automatic"/>
          <Entry value="1" text="No"/>
          <Entry value="2" text="Yes"/>
        </EnumerationDomain>
        <Documentation>
          Allow travel times of less than one time step, as between river gauges that are read
          daily.
        </Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="EdgePrice" command="SetEdgePrice"
                            number_of_elements="1" default_values="0" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          The evidence, as a chi-square, that an edge needs. Higher gives fewer and surer edges.
          Zero calibrates it from the data.
        </Documentation>
      </DoubleVectorProperty>
      <IntVectorProperty name="Neighbours" command="SetNeighbours"
                         number_of_elements="1" default_values="64" panel_visibility="advanced">
        <IntRangeDomain name="range" min="1"/>
        <Documentation>
          How many of the nearest sites are tried as sources of each site, besides the distant ones
          that a screen finds.
        </Documentation>
      </IntVectorProperty>
      <PropertyGroup label="Transport">
        <Property name="TracerTest"/>
        <Property name="CommonDrivers"/>
        <Property name="SlowDrivers"/>
        <Property name="Differencing"/>
        <Property name="SameStepTravel"/>
        <Property name="EdgePrice"/>
        <Property name="Neighbours"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="Method" values="0"/>
        </Hints>
      </PropertyGroup>

      <DoubleVectorProperty name="LatentWeight" command="SetLatentWeight"
                            number_of_elements="1" default_values="-1" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="-1"/>
        <Documentation>
          Lambda 0: the variance of the sites' noise over that of the components' innovations. -1
          chooses it.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="Method" values="1 2"/>
        </Hints>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="GlobalPenalty" command="SetGlobalPenalty"
                            number_of_elements="1" default_values="-1">
        <DoubleRangeDomain name="range" min="-1"/>
        <Documentation>
          Lambda 1, on the kernels between components. Higher gives fewer global edges. -1 chooses
          it.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="Method" values="1 2"/>
        </Hints>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="OwnLagPenalty" command="SetOwnLagPenalty"
                            number_of_elements="1" default_values="-1" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="-1"/>
        <Documentation>
          Lambda 2, on each site's own lags while the components are fitted. -1 chooses it.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="Method" values="1 2"/>
        </Hints>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="MembershipPenalty" command="SetMembershipPenalty"
                            number_of_elements="1" default_values="-1" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="-1"/>
        <Documentation>
          Lambda 3, on the memberships. Higher ties each site to fewer components. -1 chooses it.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="Method" values="1 2"/>
        </Hints>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="LocalPenalty" command="SetLocalPenalty"
                            number_of_elements="1" default_values="-1">
        <DoubleRangeDomain name="range" min="-1"/>
        <Documentation>
          Lambda 4, on the kernels between sites. Higher gives fewer local edges. -1 chooses it.
        </Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="MinimumSharpness" command="SetMinimumSharpness"
                            number_of_elements="1" default_values="-1" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="-1"/>
        <Documentation>
          Capital gamma: the least value of one over a global kernel's variance, in one over steps
          squared. -1 chooses it.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="Method" values="1"/>
        </Hints>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="FlowSpeed" command="SetFlowSpeed"
                            number_of_elements="1" default_values="-1" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="-1"/>
        <Documentation>
          Turns the distance between components into the delay at which their kernel should peak. In
          length per time unit, or metres per time unit for longitude and latitude. -1 chooses it.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="Method" values="1"/>
        </Hints>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="KernelRidge" command="SetKernelRidge"
                            number_of_elements="1" default_values="-1" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="-1"/>
        <Documentation>
          Epsilon: the share of a plain group penalty in the convection-diffusion penalty. Zero
          gives the penalty as printed, which hardly removes edges. -1 takes 0.03.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="Method" values="1"/>
        </Hints>
      </DoubleVectorProperty>
      <PropertyGroup label="Penalties">
        <Property name="LatentWeight"/>
        <Property name="GlobalPenalty"/>
        <Property name="OwnLagPenalty"/>
        <Property name="MembershipPenalty"/>
        <Property name="LocalPenalty"/>
        <Property name="MinimumSharpness"/>
        <Property name="FlowSpeed"/>
        <Property name="KernelRidge"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="Method" values="1 2 3"/>
        </Hints>
      </PropertyGroup>

      <IntVectorProperty name="ExpectationMaximization" command="SetExpectationMaximization"
                         number_of_elements="1" default_values="1" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>
          Allow for the uncertainty of the latent series. Off minimises the paper's equation 4 as
          printed, in which the latent series can invent the dynamics that are then found in it.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="Method" values="1 2"/>
        </Hints>
      </IntVectorProperty>
      <IntVectorProperty name="StartFrom" command="SetStartFrom"
                         number_of_elements="1" default_values="0" panel_visibility="advanced">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Connected Sites"/>
          <Entry value="1" text="K-Means"/>
        </EnumerationDomain>
        <Documentation>
          Connected Sites makes compact components along the flow. K-Means is the paper's start: it
          clusters the series wherever their sites lie, and lets sites change their component.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="Method" values="1 2"/>
        </Hints>
      </IntVectorProperty>
      <IntVectorProperty name="Starts" command="SetStarts"
                         number_of_elements="1" default_values="3" panel_visibility="advanced">
        <IntRangeDomain name="range" min="1"/>
        <Documentation>How many random starts are tried. The best is kept.</Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="Method" values="1 2"/>
        </Hints>
      </IntVectorProperty>
      <IntVectorProperty name="Folds" command="SetFolds"
                         number_of_elements="1" default_values="10" panel_visibility="advanced">
        <IntRangeDomain name="range" min="2"/>
        <Documentation>Into how many blocks the cross-validation cuts the record.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="MaximumIterations" command="SetMaximumIterations"
                         number_of_elements="1" default_values="200" panel_visibility="advanced">
        <IntRangeDomain name="range" min="1"/>
        <Documentation>The alternating fit stops after this many iterations.</Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="Method" values="1 2"/>
        </Hints>
      </IntVectorProperty>
      <DoubleVectorProperty name="Tolerance" command="SetTolerance"
                            number_of_elements="1" default_values="1e-5" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          The alternating fit stops once an iteration lowers its objective by less than this share.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="Method" values="1 2"/>
        </Hints>
      </DoubleVectorProperty>
      <IntVectorProperty name="CandidateSources" command="SetCandidateSources"
                         number_of_elements="1" default_values="0" panel_visibility="advanced">
        <IntRangeDomain name="range" min="0"/>
        <Documentation>
          How many of the nearest sites may be sources of a site. Zero allows all.
        </Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="SkipStartUp" command="SetSkipStartUp"
                         number_of_elements="1" default_values="1" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>
          Leave out the first steps if the signal is still moving to its usual level there.
        </Documentation>
      </IntVectorProperty>
      <PropertyGroup label="Search">
        <Property name="ExpectationMaximization"/>
        <Property name="StartFrom"/>
        <Property name="Starts"/>
        <Property name="Folds"/>
        <Property name="MaximumIterations"/>
        <Property name="Tolerance"/>
        <Property name="CandidateSources"/>
        <Property name="SkipStartUp"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="Method" values="1 2 3"/>
        </Hints>
      </PropertyGroup>

      <IntVectorProperty name="Replicates" command="SetReplicates"
                         number_of_elements="1" default_values="100" panel_visibility="advanced">
        <IntRangeDomain name="range" min="0"/>
        <Documentation>
          Bootstrap replicates, which give Confidence, the intervals and the bands of responses.
          Zero turns them off.
        </Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="ComputeErrors" command="SetComputeErrors"
                         number_of_elements="1" default_values="0" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>
          Add training, test and forecast errors to the summary. This takes further fits.
        </Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="Seed" command="SetSeed"
                         number_of_elements="1" default_values="0" panel_visibility="advanced">
        <Documentation>
          Starts the random numbers. The same seed gives the same result on any number of threads.
        </Documentation>
      </IntVectorProperty>
      <PropertyGroup label="Uncertainty">
        <Property name="Replicates"/>
        <Property name="ComputeErrors"/>
        <Property name="Seed"/>
      </PropertyGroup>

      <DoubleVectorProperty name="TimeLimit" command="SetTimeLimit"
                            number_of_elements="1" default_values="0" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          Seconds after which the best fit so far is returned, with a warning. Zero sets no limit.
        </Documentation>
      </DoubleVectorProperty>
      <IntVectorProperty name="Threads" command="SetThreads"
                         number_of_elements="1" default_values="0" panel_visibility="advanced">
        <IntRangeDomain name="range" min="0"/>
        <Documentation>How many threads to use at most. Zero uses every core.</Documentation>
      </IntVectorProperty>
      <PropertyGroup label="Effort">
        <Property name="TimeLimit"/>
        <Property name="Threads"/>
      </PropertyGroup>

      <OutputPort index="0" name="Global Graph"/>
      <OutputPort index="1" name="Local Graph"/>
      <OutputPort index="2" name="Latent Series"/>
      <OutputPort index="3" name="Summary"/>
      <OutputPort index="4" name="Validation Curves"/>

      <Hints>
        <ShowInMenu category="Multiscale Graph"/>
        <RepresentationType port="0" view="RenderView" type="Graph Arrows"/>
        <RepresentationType port="1" view="RenderView" type="Graph Arrows"/>
        <!-- The first Apply leaves the whole window to the graphs. -->
        <View port="2" type="None"/>
        <View port="3" type="None"/>
        <View port="4" type="None"/>
        <Plotable/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
